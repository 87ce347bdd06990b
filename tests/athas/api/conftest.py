import pytest
from django.test import Client


def token_of(visitor):
    page = visitor.read(visitor.client.post("/accounts/tokens/", {"name": "A bot"})).page
    return page.find(id="secret")["value"]


@pytest.fixture
def program():
    """Gives a client that holds a visitor's token, and no cookie."""
    return lambda visitor: Client(
        enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token_of(visitor)}"}
    )
