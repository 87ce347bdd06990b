import pytest


@pytest.fixture(scope="session")
def book(rulebooks):
    return rulebooks["iroas"]
