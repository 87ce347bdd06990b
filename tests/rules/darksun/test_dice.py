from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.darksun.engine import dice
from rules.darksun.engine.dice.results import Result
from rules.darksun.engine.sheet.pools import ALL, Modifier, Pool
from rules.engine.odds import percent
from rules.engine.problems import Refusal

LETTERS = {
    "A": "ability",
    "P": "proficiency",
    "B": "boost",
    "D": "difficulty",
    "C": "challenge",
    "S": "setback",
}
# The chance of success in percent, against 1 to 5 difficulty dice.
TABLE = """
A 34.38 23.44 15.87 10.68 7.15
AA 57.62 43.51 32.39 23.83 17.35
PA 65.36 50.20 37.89 28.21 20.75
PP 71.88 56.51 43.47 32.86 24.49
AAA 73.14 59.69 47.76 37.59 29.17
PAA 78.32 65.08 52.88 42.17 33.11
PPA 82.64 70.04 57.87 46.83 37.23
PPP 86.23 74.55 62.67 51.48 41.48
AAAA 83.30 72.05 60.94 50.58 41.30
PPAA 89.47 79.87 69.49 59.16 49.42
PPPAA 95.13 89.05 81.42 72.86 63.95
PPPPP 97.15 92.69 86.49 79.01 70.77
"""
FIGURES = [
    (pool + "D" * difficulty, figure)
    for pool, *figures in map(str.split, TABLE.strip().splitlines())
    for difficulty, figure in enumerate(figures, 1)
]


def hand(letters, **more):
    return Counter(LETTERS[letter] for letter in letters) + Counter(more)


def assembled(rating, rank, difficulty, **changes):
    modifiers = [
        Modifier("", what.replace("_", "-"), n) for what, ns in changes.items() for n in ns
    ]
    return dice.assemble(Pool(None, rating, rank, False), difficulty, modifiers)


@pytest.mark.parametrize(("letters", "figure"), FIGURES)
def test_the_sixty_checked_figures(letters, figure):
    assert len(FIGURES) == 60
    assert abs(100 * dice.odds(hand(letters)).success - Fraction(figure)) <= Fraction(1, 200)


@pytest.mark.parametrize(
    ("letters", "exact"), [("B", "1/3"), ("PC", "25/72"), ("AADD", "891/2048")]
)
def test_odds_are_exact(letters, exact):
    assert dice.odds(hand(letters)).success == Fraction(exact)


def test_all_four_odds_agree_with_reading_every_possible_roll():
    pool = hand("PACS", threat=1)
    names = [die for die in dice.FACES for _ in range(pool[die])]
    rolls = [
        Result(faces=tuple(zip(names, faces, strict=True)), added=("threat",))
        for faces in product(*(dice.FACES[die] for die in names))
    ]
    counted = [sum(roll.count(name) > 0 for roll in rolls) for name in dice.Odds._fields]
    assert list(dice.odds(pool)) == [Fraction(ways, len(rolls)) for ways in counted]


def test_the_psionic_die_has_eight_pips_of_each_colour():
    faces = dice.FACES["psionic"]
    assert Counter(pip for face in faces for pip in face) == {"light": 8, "dark": 8}
    assert sum("dark" in face for face in faces) == 7


def test_a_triumph_outlives_its_cancelled_success():
    result = Result(faces=(("proficiency", ("triumph",)), ("difficulty", ("failure",))))
    assert (result.succeeded, result.net) == (False, [("triumph", 1)])


def test_an_upgrade_with_nothing_to_turn_adds_a_die():
    assert assembled(1, 0, 0, upgrade_ability=[4]) == hand("PPA")
    assert assembled(0, 0, 1, upgrade_difficulty=[2]) == hand("CD")


def test_upgrades_come_before_downgrades_and_spare_ones_are_lost():
    assert assembled(1, 1, 0, upgrade_ability=[-1, 1]) == hand("AA")
    assert assembled(2, 1, 2, upgrade_ability=[-3], upgrade_difficulty=[-1]) == hand("AADD")


def test_a_check_is_eased_before_it_is_upgraded_and_other_dice_are_removed_last():
    easier = [Modifier("", "upgrade-difficulty", 2), Modifier("", "difficulty", -1)]
    assert dice.assemble(Pool(None, 0, 0, False), 2, easier) == hand("CD")
    assert assembled(1, 0, 0, setback=[-3, 2], boost=[-ALL, 2]) == hand("A")


def test_forty_dice_are_the_most():
    assert len(dice.roll(hand("A" * 40), Random(1))) == 40
    for use in (dice.odds, lambda pool: dice.roll(pool, Random(1))):
        with pytest.raises(Refusal, match="41 dice, and a roll can have 40 at most"):
            use(hand("A" * 41))


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = ("0", "1/1000", "1/2", "999/1000", "1")
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<1%", "50%", ">99%", "100%"]
