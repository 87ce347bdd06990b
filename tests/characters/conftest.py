import pytest

from characters.forms import DICE
from tests.support.ledgers import opening
from tests.support.visitor import nonce


@pytest.fixture
def mul(owner):
    """The owner, with a mul gladiator and thug whose free ranks are placed: 90 XP and 500 cp."""
    skills = ["brawl", "brawl", "melee-light", "melee-heavy", "coercion", "streetwise"]
    owner.pk = owner.client.post("/new/darksun/", nonce()).url.split("/")[2]
    return owner.append(*opening("mul", "gladiator", "thug", *skills)).step("skills")


@pytest.fixture
def rikka(owner):
    """The owner, with a finished mul: no XP, 163 cp, soak 6 in chitin, and thresholds of 16."""
    return owner.copy("rikka")


@pytest.fixture
def loaded(monkeypatch):
    """Load the server's dice: every die shows its face at one place, and a d100 shows `d100`."""

    def load(place, d100=1):
        monkeypatch.setattr(DICE, "choice", lambda faces: faces[min(place, len(faces) - 1)])
        monkeypatch.setattr(DICE, "randint", lambda least, most: d100)

    return load
