import pytest

from tests.support.ledgers import CORKY, lifepath


@pytest.fixture
def live(owner):
    """Takes the owner through some choices of a lifepath, from its first step."""

    def through(*choices):
        for entry in lifepath(*choices):
            owner.step(entry["step"])
            if entry["step"] == "bonus":
                owner.tap(f"pick-{entry['picks'][0]}")
            elif owner.tap(f"option-{entry['option']}").question:
                owner.answer(**{f"pick{n}": pick for n, pick in enumerate(entry["picks"])})
        return owner

    owner.start("iroas")
    return through


@pytest.fixture
def corky(live):
    """At the gear step's ravdoi, with Wealth 7 and 1 Ravdoi point."""
    visitor = live(*CORKY).step("calculation").submit("type-roll", roll=6)
    return visitor.step("gear", "?shelf=ravdoi")
