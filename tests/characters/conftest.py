import pytest


@pytest.fixture
def mul(owner):
    """The owner, with a mul gladiator and thug whose free ranks are placed: 90 XP and 500 cp."""
    owner.start().tap("race-mul").step("career").tap("pick-gladiator", "pick-thug")
    skills = ("brawl", "brawl", "melee-light", "melee-heavy", "coercion", "streetwise")
    return owner.step("free-ranks").tap(*(f"add-career-{slug}" for slug in skills))
