import pytest

from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.sheet.status import Status
from tests.support.ledgers import FINISH, MUL, RICH


@pytest.fixture(scope="session")
def book(rulebooks):
    return rulebooks["darksun"]


@pytest.fixture
def played(book):
    """The sheet of a finished and rich mul (Brawn 3, the rest 2, Presence 1) after some entries."""

    def of(ledger=(), *equipped, **status):
        run = replay(book, [*MUL, *FINISH, *RICH, *ledger])
        assert run.problems == []
        return Sheet(run.build, equipped, Status(**status))

    return of
