"""The fixed order of a draft, and what an edit takes with it."""

import pytest

from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries import KINDS
from rules.darksun.engine.creation.entries.opening import ChooseCareer, ChooseRace, FreeRanks
from rules.darksun.engine.creation.entries.training import BuySpecialisation
from rules.engine.entries import parse
from tests.support.ledgers import FINISH, MUL, RICH, bought, cells, do, opening


@pytest.fixture
def clicked(book):
    def draft_after(ledger):
        draft = DarkSunDraft.open(book, [])
        for raw in ledger:
            draft = draft.add(parse(KINDS, raw))
        return draft

    return draft_after


def skill(slug):
    return do("skill", skill=slug)


def titled(draft, title):
    return next(line for line in draft.lines if line.title == title)


def test_a_draft_is_kept_in_the_fixed_order(clicked):
    clicks = [
        *MUL[:2],
        skill("psionics"),
        do("power", power="sense", cell="base"),
        *cells("thug", "r1c1"),
        do("specialisation", specialisation="thief"),
        do("characteristic", characteristic="agility"),
        do("award", xp=5),
    ]
    draft = clicked(clicks).choose(FreeRanks(source="career", skills=["brawl"])).draft
    assert tuple(raw["do"] for raw in draft.ledger[2:]) == (
        "free-ranks",
        "award",
        "characteristic",
        "specialisation",
        "talent",
        "skill",
        "power",
    )


def test_a_skill_bought_before_its_specialisation_gets_the_career_price(clicked):
    spent = [skill("stealth"), skill("stealth"), do("characteristic", characteristic="brawn")]
    draft = clicked(MUL + spent)
    assert draft.build.xp_available == 25

    offer = draft.offer(BuySpecialisation(specialisation="thief"))

    assert (offer.price, offer.rebate, offer.refusal) == (30, 10, None)
    assert draft.add(offer.entry).build.xp_available == 5


def test_well_read_makes_an_earlier_skill_cheaper(clicked):
    well_read = do(
        "talent", tree="doctor", cell="r2c2", choice=["nature", "geography", "underworld"]
    )
    draft = clicked(
        [*opening("mul", "doctor", "archer"), skill("nature"), *cells("doctor", "r1c2"), well_read]
    )
    assert titled(draft, "Nature 1").price == 5
    assert draft.refund(titled(draft, "Well Read")) == 10 - 5


def test_dedication_does_not_raise_the_price_of_a_characteristic(clicked):
    path = cells("gladiator", "r1c2", "r2c2", "r3c2", "r3c1", "r4c1", "r4c2")
    dedication = do("talent", tree="gladiator", cell="r5c2", choice=["brawn"])
    draft = clicked([*MUL, *RICH, *path, dedication, do("characteristic", characteristic="brawn")])
    assert (titled(draft, "Brawn 4").price, draft.build.characteristics["brawn"]) == (40, 5)


def test_an_unranked_talent_is_paid_for_in_its_cheaper_cell(clicked):
    start = opening("mul", "scout", "beast-rider") + RICH
    dear = cells("beast-rider", "r1c2", "r2c2", "r3c2", "r3c3", "r4c3")
    cheap = cells("scout", "r1c2", "r2c2", "r3c2")
    assert clicked(start + dear + cheap).build.xp_spent == 45 + 30
    assert clicked(start + cheap + dear).build.xp_spent == 45 + 30


def test_a_talents_prerequisite_is_pulled_forward(clicked):
    clicks = [skill("cool"), skill("psionics"), skill("psionics"), *cells("psion", "r1c1")]
    draft = clicked(opening("mul", "psion", "thug") + clicks)
    titles = [line.title for line in draft.settle(draft.ledger).draft.lines[2:]]
    assert titles == ["Psionics 1", "Uncanny Senses", "Cool 1", "Psionics 2"]


def test_a_choice_made_once_outlives_the_cell_that_made_it(clicked):
    first = do("talent", tree="performer", cell="r1c1", choice=["charm"])
    draft = clicked([*opening("mul", "performer", "charmer"), first, *cells("charmer", "r1c1")])
    for line in draft.lines[2:]:
        revision = draft.undo(line)
        assert (revision.lost, revision.draft.build.picks["smooth-talker"]) == ([], ["charm"])


def test_an_undo_names_what_depends_on_it(clicked):
    draft = clicked(MUL + cells("gladiator", "r1c2", "r2c2", "r3c2"))
    assert draft.undo(titled(draft, "Frenzied Attack")).lost == [
        "Knockdown (10 XP)",
        "Lethal Blows (15 XP)",
    ]


def test_a_cell_with_another_way_in_survives_an_undo(clicked):
    draft = clicked(MUL + cells("gladiator", "r1c2", "r2c2", "r2c1", "r1c1"))
    assert draft.undo(titled(draft, "Frenzied Attack")).lost == []


def test_a_new_race_keeps_all_that_is_still_legal(clicked):
    start = opening("human", "thief", "assassin", "skulduggery", "skulduggery", "stealth")
    racial = do("free-ranks", source="versatile", skills=["psionics"])
    spent = [do("power", power="sense", cell="base"), skill("cool"), *bought("knife")]

    revision = clicked([*start, racial, *spent]).choose(ChooseRace(race="elf"))

    assert revision.lost == [
        "A free rank of Skulduggery",
        "A free rank of Psionics",
        "Sense (10 XP)",
    ]
    build = revision.draft.build
    assert (+build.ranks, list(build.possessions)) == (
        {"skulduggery": 2, "stealth": 1, "cool": 1},
        ["knife"],
    )


def test_a_new_career_keeps_the_tree_and_ranks_that_both_share(clicked):
    draft = clicked(MUL + cells("thug", "r1c2") + cells("gladiator", "r1c1"))
    revision = draft.choose(ChooseCareer(specialisations=["gladiator", "thief"]))
    assert revision.lost == [
        "A free rank of Brawl",
        "A free rank of Coercion",
        "Intimidating (5 XP)",
    ]
    assert revision.draft.build.talents == {"toughened": 1}


def test_nothing_after_finish_is_ever_reordered(clicked):
    later = [skill("stealth"), do("award", xp=50), do("specialisation", specialisation="thief")]
    draft = clicked(MUL + FINISH + later)
    assert [raw["do"] for raw in draft.ledger[-4:]] == [
        "finish",
        "skill",
        "award",
        "specialisation",
    ]
    assert titled(draft, "Stealth 1").price == 10


def test_more_power_takes_over_a_bought_power_and_its_undo_gives_the_purchase_back(clicked):
    bind = [do("power", power="bind", cell=cell) for cell in ("base", "r1c1")]
    before = opening("mul", "psion", "thug", "psionics") + bind
    draft = clicked([*before, do("talent", tree="psion", cell="r1c2", choice=["bind"])])
    assert (draft.build.xp_spent, draft.build.powers) == (5 + 10, {"bind": ["base", "r1c1"]})

    revision = draft.undo(titled(draft, "More Power"))

    assert (revision.lost, revision.draft.build.xp_spent) == ([], 15 + 10)
    assert revision.draft.build.powers == draft.build.powers
