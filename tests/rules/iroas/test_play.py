from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine.explained import Part, Total
from rules.iroas.engine import dice
from rules.iroas.engine.entries import replay
from rules.iroas.engine.health import Harm
from rules.iroas.engine.sheet import Sheet
from tests.support.ledgers import CORKY, checked, codes, do, file_of, lifepath

FINISHED = [*lifepath(*CORKY), do("wealth", roll=2), do("finish")]


def roll(count, bonus):
    return dice.Roll(Total.of([Part("", count)]), Total.of([Part("", bonus)]))


@pytest.mark.parametrize(
    ("blow", "taken"),
    [
        (Harm(lethal=5), Harm(bruising=5)),
        (Harm(bruising=5), Harm()),
        (Harm(lethal=4), Harm(bruising=3)),
        (Harm(lethal=6), Harm(lethal=1, bruising=5)),
    ],
)
def test_the_books_four_examples_of_armor_5(blow, taken):
    assert blow.through(5) == taken


def test_the_books_example_of_a_full_track():
    assert Harm().after(Harm(lethal=2), 6).after(Harm(bruising=5), 6) == Harm(3, 3)


def test_a_full_track_is_unconscious_and_an_all_lethal_one_is_dead():
    assert [Harm(*each).state(6) for each in ((2, 3), (2, 4), (6, 0))] == [
        "",
        "unconscious",
        "dead",
    ]


@given(st.integers(1, 20), st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=5))
def test_a_blow_is_the_same_as_its_points_one_at_a_time(health, blows):
    whole = single = Harm()
    for lethal, bruising in blows:
        whole = whole.after(Harm(lethal, bruising), health)
        for point in [Harm(lethal=1)] * lethal + [Harm(bruising=1)] * bruising:
            single = single.after(point, health)
    assert whole == single
    assert whole.total <= health


def test_odds_agree_with_counting_every_roll():
    totals = [sum(faces) + 2 for faces in product(range(1, 7), repeat=3)]
    hits = [total - 14 for total in totals if total >= 14]
    assert roll(3, 2).spread.at_least(14) == Fraction(len(hits), 216)
    assert dice.mean_damage(roll(3, 2), roll(2, 4), 14) == 11 + Fraction(sum(hits), len(hits))


def test_damage_adds_the_amount_by_which_the_attack_hit_and_a_miss_rolls_none():
    hit, miss = (dice.throw(roll(0, 8), roll(0, 4), defense, Random(1)) for defense in (5, 9))
    assert (hit.damage, miss.damage, miss.verdict) == (7, None, "Miss")
    assert dice.throw(roll(0, 8), roll(0, 4), 8, Random(1)).verdict == "Hit"


def test_boons_reach_rolls(book):
    mark = do("grant-ravdos", ravdos="warlords-mark", level=3, boons=["stealth", "stealth", "wits"])
    sneak = Sheet(replay(book, [*FINISHED, mark]).build).roll("wits", "stealth")
    assert (sneak.dice.value, sneak.bonus.value) == (2 + 1, 1 + 1 + 3)


@pytest.mark.django_db
def test_grants_change_the_sheet_and_are_flagged():
    report = checked(
        file_of(
            [
                *FINISHED,
                do("grant", trait="strength", amount=4),
                do("grant", trait="haggling", amount=3),
                do("grant", trait="wealth", amount=2),
                do("grant-ravdos", ravdos="skyship"),
                do("grant-gear", name="A crown", wealth=8),
            ],
            "iroas",
        )
    )
    sheet = report["sheet"]
    assert (sheet["health"], sheet["wealth"], sheet["ravdoi"]["spent"]) == (24, 5, 0)
    assert (report["legal"], [each["code"] for each in report["warnings"]]) == (True, ["grant"] * 5)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (do("grant", trait="strength", amount=5), "over-limit"),
        (do("grant", trait="intelligence", amount=-1), "over-limit"),
        (do("grant", trait="archery", amount=-1), "over-limit"),
        (do("grant", trait="wealth", amount=-3), "over-limit"),
        (do("grant", trait="ravdoi", amount=1), "unknown"),
        (do("grant-ravdos", ravdos="warlords-mark", level=7), "over-limit"),
        (do("grant-ravdos", ravdos="beast-totem"), "bad-choice"),
        (do("lose", name="A crown"), "unknown"),
        (do("lose"), "bad-choice"),
    ],
)
def test_a_grant_that_breaks_a_rule_is_refused(entry, code):
    assert codes(checked(file_of([*FINISHED, entry], "iroas"))) == [(len(FINISHED), code)]


@pytest.mark.django_db
def test_a_grant_waits_for_finish():
    ledger = [*FINISHED[:-1], do("grant-ravdos", ravdos="skyship")]
    assert codes(checked(file_of(ledger, "iroas"))) == [(len(ledger) - 1, "out-of-order")]
