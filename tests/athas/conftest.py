import os
import shutil

import pytest
from filelock import FileLock

from tests import postgresql
from tests.benchmarks.server import serving


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """A data folder that has been served once, made by one worker for all."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "prepared"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with serving(folder):
                pass
    return folder


@pytest.fixture
def home(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "data")


@pytest.fixture(scope="session")
def postgres():
    if not postgresql.INITDB:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No PostgreSQL: put initdb on PATH.")
    with postgresql.running() as server:
        yield server
