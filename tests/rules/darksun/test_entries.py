"""Each way in which an entry is refused, and the rules that the worked cases leave out."""

import pytest

from tests.support.ledgers import (
    FINISH,
    MUL,
    RICH,
    bought,
    cells,
    checked,
    codes,
    do,
    file_of,
    opening,
)

pytestmark = pytest.mark.django_db

DONE = MUL + FINISH
PSION = opening("human", "psion", "charmer", "psionics") + RICH
TO_DEDICATION = cells("gladiator", "r1c2", "r2c2", "r3c2", "r3c1", "r4c1", "r4c2")
GEARED = MUL + RICH + bought("knife", "gouge", "tent", "hardened-leather", "full-plate")


def talent(tree, cell, *choice):
    return do("talent", tree=tree, cell=cell, choice=list(choice))


def free(source, *skills):
    return do("free-ranks", source=source, skills=list(skills))


REFUSED = {
    "unknown": [
        (MUL, do("dance")),
        (MUL, {"do": 5}),
        ([], do("race", race="orc")),
        (MUL[:1], do("career", specialisations=["thug", "bard"])),
        (MUL[:2], free("versatile", "riding")),
        (MUL[:2], free("career", "juggling")),
        (MUL, do("characteristic", characteristic="luck")),
        (MUL, do("specialisation", specialisation="bard")),
        (MUL, talent("bard", "r1c1")),
        (MUL, talent("thug", "r6c1")),
        (PSION, do("power", power="bind", cell="r3c4")),
        (MUL, do("motivation", motivations=["boredom"])),
        (MUL, do("wild-talent", wild_talent="flight")),
        (MUL, do("buy", id="a", item="serrated-edge")),
        (GEARED, do("attach", id="club", attachment="serrated-edge")),
    ],
    "out-of-order": [
        ([], MUL[1]),
        (MUL, MUL[0]),
        (MUL, MUL[1]),
        (MUL, MUL[2]),
        (MUL[:1], do("award", xp=5)),
        (MUL[:1], do("buy", id="a", item="club")),
        ([*MUL[:2], do("skill", skill="cool", paid=0)], MUL[2]),
        (MUL + FINISH[:1], FINISH[0]),
        (MUL + FINISH[:2], FINISH[1]),
        (DONE, FINISH[2]),
    ],
    "creation-only": [(DONE, do("characteristic", characteristic="presence"))],
    "cannot-afford": [
        (MUL, do("skill", skill="cool", paid=91)),
        (MUL, do("buy", id="a", item="knife", quantity=21)),
        (MUL, do("money", bits=-5001)),
        (MUL + bought("knife"), do("attach", id="knife", attachment="razor-edge")),
    ],
    "over-limit": [
        (MUL, do("award", xp=0)),
        (MUL, do("award", xp=1001)),
        (MUL, do("money", bits=10**40)),
        (MUL, do("buy", id="a", item="chalk", quantity=0)),
        (MUL, do("buy", id="a", item="chalk", quantity=1000)),
        (MUL, do("skill", skill="cool", paid=-1)),
        (DONE[:-1], do("finish", pocket_money=8)),
        (DONE[:-1], do("finish", pocket_money=91)),
        (DONE + RICH + [do("skill", skill="brawl")] * 3, do("skill", skill="brawl")),
        (
            MUL + RICH + [do("characteristic", characteristic="brawn")] * 2 + TO_DEDICATION,
            talent("gladiator", "r5c2", "brawn"),
        ),
        (
            [*GEARED, do("attach", id="knife", attachment="razor-edge")],
            do("attach", id="knife", attachment="serrated-edge"),
        ),
    ],
    "not-connected": [
        (MUL + cells("thug", "r1c1", "r2c1"), talent("thug", "r3c1")),
        (MUL + cells("thug", "r1c2"), talent("gladiator", "r2c2")),
        (PSION, do("power", power="bind", cell="r1c1")),
    ],
    "already-owned": [
        (MUL, do("specialisation", specialisation="thug")),
        (GEARED, do("buy", id="knife", item="club")),
        (
            [*GEARED, do("attach", id="gouge", attachment="serrated-edge")],
            do("attach", id="gouge", attachment="serrated-edge"),
        ),
    ],
    "requirement": [
        (opening("mul", "psion", "thug"), talent("psion", "r1c1")),
        (GEARED, do("attach", id="tent", attachment="spikes")),
        (GEARED, do("attach", id="gouge", attachment="balanced-hilt")),
        (GEARED, do("attach", id="hardened-leather", attachment="metal-armour")),
        (
            [*MUL, do("buy", id="a", item="knife", quantity=2)],
            do("attach", id="a", attachment="serrated-edge"),
        ),
    ],
    "bad-choice": [
        ([], do("race")),
        (MUL[:1], do("career", specialisations=["thug", "thug"])),
        (MUL[:1], do("career", specialisations=["thug"])),
        (MUL[:1], do("career", specialisations="thug")),
        (MUL[:2], free("career", *MUL[2]["skills"], "streetwise")),
        (MUL[:2], free("career", "riding")),
        (opening("human", "thug", "thief"), free("versatile", "cool", "cool")),
        (opening("half-elf", "thug", "thief"), free("adaptation", "cool")),
        (MUL, talent("thug", "r1c1", "brawn")),
        (PSION, talent("psion", "r1c2")),
        (PSION, talent("psion", "r1c2", "bind", "move")),
        (PSION, do("talent", tree="psion", cell="r1c2", choice="bind")),
        ([*PSION, do("power", power="bind", cell="base")], talent("psion", "r1c2", "bind")),
        (PSION, talent("charmer", "r1c1", "leadership")),
        (
            [*PSION, talent("charmer", "r1c1", "charm"), *cells("charmer", "r2c1", "r3c1")],
            talent("charmer", "r4c1", "charm"),
        ),
        (MUL, do("motivation", motivations=[], text="  ")),
        (MUL, do("motivation", motivations=["fame", "love", "greed"])),
        (MUL, do("motivation", motivations=["fame", "fame"])),
        (MUL, do("wild-talent", name="Dowsing")),
        (MUL, do("award", xp="five")),
        (MUL, do("award", xp=True)),
        (MUL, do("buy", item="club")),
        (MUL, do("buy", id="a", item="club", quantity=1.5)),
    ],
    "incomplete": [
        (MUL[:2] + FINISH[:2], FINISH[2]),
        (MUL + FINISH[:1], FINISH[2]),
        ([do("race", race="human"), *MUL[1:], *FINISH[:2]], FINISH[2]),
    ],
}


@pytest.mark.parametrize(
    ("code", "before", "entry"),
    [(code, *row) for code, rows in REFUSED.items() for row in rows],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_entry_that_breaks_a_rule_is_reported_and_skipped(code, before, entry):
    report = checked(file_of([*before, entry]))
    assert codes(report) == [(len(before), code)]
    assert report["sheet"] == checked(file_of(before))["sheet"]


def legal(ledger, **keys):
    report = checked(file_of(ledger, **keys))
    assert report["problems"] == []
    return report["sheet"]


def test_an_empty_ledger_is_a_legal_draft():
    assert legal([])["xp"] == {"total": 0, "spent": 0, "available": 0}


def test_a_refused_purchase_neither_closes_free_ranks_nor_reserves_an_id():
    refused = [do("skill", skill="cool", paid=999), do("buy", id="a", item="inix")]
    report = checked(file_of([*MUL[:2], *refused, MUL[2], do("buy", id="a", item="club")]))
    assert codes(report) == [(2, "cannot-afford"), (3, "cannot-afford")]


def test_paid_is_charged_instead_of_the_list_price():
    sheet = legal([*MUL, do("skill", skill="cool", paid=1), do("buy", id="a", item="inix", paid=7)])
    assert (sheet["xp"]["spent"], sheet["money_bits"]) == (1, 4993)


def test_later_specialisations_cost_more_each_time():
    more = [do("specialisation", specialisation=slug) for slug in ("thief", "scout")]
    assert legal(MUL + more)["xp"]["spent"] == 30 + 40


def test_dedication_counts_for_thresholds_during_creation_and_reaches_six_after_it():
    dedication = [*TO_DEDICATION, talent("gladiator", "r5c2", "brawn")]
    assert legal(MUL + RICH + dedication + FINISH)["wound_threshold"] == 10 + 4 + 2
    five = [do("characteristic", characteristic="brawn")] * 2
    later = legal(MUL + RICH + five + FINISH + dedication)
    assert (later["characteristics"]["brawn"], later["wound_threshold"]) == (6, 10 + 5 + 2)


def test_with_nothing_left_to_pick_a_cell_is_bought_without_a_choice(book):
    every = [do("power", power=slug, cell="base") for slug in book.powers]
    assert legal(PSION + every + cells("psion", "r1c2"))["talents"] == {"more-power": 1}


@pytest.mark.parametrize("note", [["a jhakar"], "a jhakar", 7, None])
def test_an_animal_note_goes_unchecked(note):
    ledger = [
        *opening("mul", "primal", "thug"),
        do("talent", tree="primal", cell="r1c3", choice=note),
    ]
    assert legal(ledger)["talents"] == {"animal-companion": 1}


def test_what_a_gm_should_judge_earns_warnings():
    ledger = [
        *opening("halfling", "psion", "beast-rider", "psionics"),
        *RICH,
        do("power", power="move", cell="base", paid=1),
        do("wild-talent", name="Dowsing", text="You smell water."),
        *bought("spell-component-pouch", "lotulis", "ladder"),
    ]
    report = checked(file_of(ledger))
    assert report["legal"]
    assert [each["code"] for each in report["warnings"]] == [
        *("award", "money", "paid", "custom", "restricted"),
        *("ruling", "unwieldy", "overloaded"),
    ]


def test_a_talent_without_the_one_it_improves_only_earns_a_warning():
    report = checked(file_of(PSION + cells("charmer", "r1c3", "r2c3", "r2c2")))
    assert report["legal"]
    assert "improves Inspiring Rhetoric" in report["warnings"][-1]["message"]
