"""The ledger after creation: its entries, undoing them, and reopening creation."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.training import BuyCharacteristic
from rules.darksun.engine.money import coins
from rules.darksun.engine.report import as_json
from rules.darksun.engine.sheet import Sheet
from rules.engine.draft import stamped
from rules.engine.problems import Refusal
from tests.benchmarks.veterans import darksun_entry
from tests.support.ledgers import FINISH, MUL, bought, checked, codes, do, file_of

START = [
    *MUL,
    *bought("club", "scale-mail", "disguise-kit"),
    do("buy", id="oil", item="oil", quantity=2),
    *FINISH,
]
BRAWL = do("skill", skill="brawl")


@pytest.fixture
def draft(book):
    return lambda *later: DarkSunDraft.open(book, [stamped(raw) for raw in (*START, *later)])


def numbers(draft):
    return as_json(Sheet(draft.build))


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ([do("grant", skill="brawl", amount=4)], "over-limit"),
        ([do("grant", characteristic="presence", amount=-1)], "over-limit"),
        ([do("grant", amount=1)], "bad-choice"),
        ([do("grant", skill="brawl", amount=0)], "bad-choice"),
        ([do("grant", skill="flying", amount=1)], "unknown"),
        ([do("sell", id="oil", quantity=3)], "over-limit"),
        ([do("sell", id="club"), do("use-up", id="club")], "unknown"),
        ([do("sell", id="club"), *bought("club")], "already-owned"),
        ([do("restock", id="oil", quantity=998, paid=0)], "over-limit"),
        ([do("restock", id="oil", paid=10**9)], "cannot-afford"),
        ([do("detach", id="club", attachment="spikes")], "requirement"),
        ([do("damage", id="oil", damage="minor")], "requirement"),
        ([do("damage", id="scale-mail", damage="minor")], "requirement"),
        ([do("damage", id="club", damage="bent")], "bad-choice"),
        ([do("custom-item", id="x", name=" ")], "bad-choice"),
        ([do("custom-item", id="x", name="X", qualities={"pierce": None})], "bad-choice"),
        ([do("custom-item", id="x", name="X", weapon={"skill": "x", "damage": 1})], "unknown"),
    ],
)
def test_an_entry_that_breaks_a_rule_is_refused_with_its_code(entries, code):
    assert codes(checked(file_of([*START, *entries]))) == [(len(START) + len(entries) - 1, code)]


@pytest.mark.django_db
def test_the_entries_of_play_wait_for_finish():
    report = checked(file_of([*MUL, *bought("club"), do("sell", id="club")]))
    assert codes(report) == [(len(MUL) + 1, "out-of-order")]


@pytest.mark.django_db
def test_a_custom_weapon_is_reported_like_any_other_with_a_warning():
    stats = {"skill": "melee-light", "damage": 4, "adds_brawn": True, "critical": 2}
    sword = do("custom-item", id="s", name="Steel sword", weapon=stats, qualities={"Pierce": 2})
    report = checked(file_of([*START, sword], equipped=["s"]))
    assert report["sheet"]["weapons"]["s"] == {
        "damage": 7,
        "critical": 2,
        "qualities": {"pierce": 2},
    }
    assert (report["legal"], report["warnings"][-1]["code"]) == (True, "custom")


def test_a_granted_characteristic_costs_nothing_and_moves_no_threshold(draft):
    before, after = numbers(draft()), numbers(draft(do("grant", characteristic="brawn", amount=2)))
    assert after["soak"] == before["soak"] + 2
    assert (after["wound_threshold"], after["xp"]) == (before["wound_threshold"], before["xp"])


def test_an_item_is_gone_with_its_last_use(draft):
    uses = [do("use-up", id="disguise-kit")] * 10
    assert draft(*uses[:9]).build.possessions["disguise-kit"].used == 9
    assert "disguise-kit" not in draft(*uses).build.possessions


@pytest.mark.parametrize(
    ("bits", "words"),
    [(0, "0 cp"), (1, "1 bit"), (5432, "543 cp 2 bits"), (20100, "2,010 cp")],
)
def test_money_is_told_in_cp_as_the_books_prices_are(bits, words):
    assert coins(bits) == words


def test_undoing_a_rank_takes_the_ranks_above_it_and_nothing_else(draft):
    played = draft(BRAWL, do("skill", skill="cool"), BRAWL)
    revision = played.undo(played.lines[-3])
    assert revision.lost == ["Brawl 4 (20 XP)"]
    assert (revision.draft.build.ranks["brawl"], revision.draft.build.ranks["cool"]) == (2, 1)


def test_what_creation_needed_cannot_be_undone_in_play(draft):
    played = draft()
    with pytest.raises(Refusal, match="Reopen creation"):
        played.undo(next(line for line in played.lines if line.raw["do"] == "motivation"))


def test_reopening_keeps_earned_xp_away_from_characteristics(draft):
    played = draft(do("award", xp=500), BRAWL)
    reopened, held = played.reopened()
    assert (reopened.build.xp_available, reopened.finished) == (90, False)
    stronger = reopened.add(BuyCharacteristic(characteristic="brawn"))
    revision = stronger.resumed(held)
    assert (revision.lost, revision.draft.build.ranks["brawl"]) == ([], 3)
    assert revision.draft.build.bits == played.build.bits


def test_finishing_again_names_what_is_no_longer_legal(draft):
    reopened, held = draft(*[BRAWL] * 3).reopened()
    spent = reopened.add(BuyCharacteristic(characteristic="brawn"))
    assert spent.resumed(held).lost == [
        "Brawl 5 (25 XP) is dropped. Brawl 5 costs 25 XP and you have 15 XP."
    ]


@settings(max_examples=15)
@given(seed=st.integers(0, 10**9))
def test_any_play_replays_undoes_and_survives_reopening(book, seed):
    dice, played = Random(seed), DarkSunDraft.open(book, [stamped(raw) for raw in START])
    for _ in range(60):
        entry, before = darksun_entry(played, dice), numbers(played)
        if played.offer(entry).refusal:
            continue
        after = played.add(entry)
        assert numbers(played) == before == numbers(after.undo(after.lines[-1]).draft)
        played = after
    assert numbers(DarkSunDraft.open(book, played.ledger)) == numbers(played)
    assert Sheet(played.build).money.value == played.build.bits >= 0
    reopened, held = played.reopened()
    assert reopened.resumed(held).draft.ledger == played.ledger
