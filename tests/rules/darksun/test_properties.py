"""What holds for any character that can be clicked together."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.creation.entries.base import MoneyPurchase, XpPurchase
from rules.darksun.engine.creation.entries.gear import Attach, BuyItem
from rules.darksun.engine.creation.entries.opening import (
    ChooseCareer,
    ChooseRace,
    FreeRanks,
    free_rank_options,
)
from rules.darksun.engine.creation.entries.story import Award, Money
from rules.darksun.engine.creation.entries.training import (
    BuyCharacteristic,
    BuyPower,
    BuySkill,
    BuySpecialisation,
)
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.report import as_json
from rules.darksun.engine.rulebook import CHARACTERISTICS
from rules.darksun.engine.sheet import Sheet
from rules.engine.problems import Refusal

SEEDS = st.integers(0, 10**9)


def offers(draft, dice):
    """Everything on offer or locked, by kind, so that a walk tries each kind as often."""
    book, build = draft.book, draft.build
    entries = [
        [BuyCharacteristic(characteristic=slug) for slug in CHARACTERISTICS],
        [BuySkill(skill=slug) for slug in book.skills],
        [BuySkill(skill="psionics")],
        [BuySpecialisation(specialisation=slug) for slug in book.specialisations],
        [BuyPower(power=p, cell=c) for p, power in book.powers.items() for c in power.tree.cells],
        [BuyItem(id=f"i{dice.random()}", item=slug) for slug in dice.sample(list(book.items), 8)],
        [Attach(id=id_, attachment=slug) for id_ in build.possessions for slug in book.attachments],
    ]
    trees = [
        [draft.offer_cell(tree, cell) for cell in book.specialisations[tree].tree.cells]
        for tree in build.specialisations
    ]
    return [[draft.offer(entry) for entry in kind] for kind in entries] + trees * 2


def walk(book, seed):
    dice = Random(seed)
    draft = DarkSunDraft.open(book, []).add(ChooseRace(race=dice.choice(list(book.races))))
    draft = draft.add(ChooseCareer(specialisations=dice.sample(list(book.specialisations), 2)))
    for source, count in draft.build.free_rank_counts().items():
        for skill in dice.choices(list(free_rank_options(draft.build, source)), k=count):
            entry = FreeRanks(
                source=source, skills=[*draft.build.free_ranks.get(source, []), skill]
            )
            if not draft.offer_choice(entry).refusal:
                draft = draft.choose(entry).draft
    if dice.random() < 0.7:
        draft = draft.add(Award(xp=dice.randint(1, 600))).add(Money(bits=dice.randint(0, 40_000)))
    for _ in range(dice.randint(0, 5)):
        for kind in offers(draft, dice):
            unlocked = [offer for offer in kind if not offer.refusal]
            # The deepest cell on offer, half the time, so that walks reach the foot of a tree.
            picks = (
                unlocked[-1:] if dice.random() < 0.5 else dice.sample(unlocked, len(unlocked))[:1]
            )
            for offer in picks:
                if not draft.offer(offer.entry).refusal:
                    draft = draft.add(offer.entry)
    return draft, dice


def purchases(draft, kind=XpPurchase | MoneyPurchase):
    return [line for line in draft.lines if isinstance(line.entry, kind)]


def sheet_of(draft):
    return as_json(Sheet(draft.build))


def assert_legal_and_balanced(draft):
    again = replay(draft.book, draft.ledger)
    assert again.problems == []
    build, gained = again.build, [line.entry for line in draft.lines]
    xp = build.race.xp + sum(entry.xp for entry in gained if isinstance(entry, Award))
    bits = 5000 + sum(entry.bits for entry in gained if isinstance(entry, Money))
    assert 0 <= build.xp_available == xp - sum(e.price for e in purchases(draft, XpPurchase))
    assert 0 <= build.bits == bits - sum(e.price for e in purchases(draft, MoneyPurchase))
    assert as_json(Sheet(build)) == sheet_of(draft)


@given(SEEDS)
def test_xp_and_money_always_balance(book, seed):
    draft, dice = walk(book, seed)
    assert_legal_and_balanced(draft)
    assert_legal_and_balanced(draft.choose(ChooseRace(race=dice.choice(list(book.races)))).draft)
    career = ChooseCareer(specialisations=dice.sample(list(book.specialisations), 2))
    assert_legal_and_balanced(draft.choose(career).draft)


@given(SEEDS)
def test_what_is_offered_is_accepted_at_its_price_and_what_is_locked_is_refused(book, seed):
    draft, dice = walk(book, seed)
    for kind in offers(draft, dice):
        for offer in dice.sample(kind, min(len(kind), 6)):
            if offer.refusal:
                with pytest.raises(Refusal):
                    draft.add(offer.entry)
                appended = replay(book, [*draft.ledger, offer.entry.raw()])
                assert [problem.entry for problem in appended.problems] == [len(draft.ledger)]
                continue
            after = draft.add(offer.entry)
            assert [line.entry.do for line in after.dropped_in(draft.replay)] == [offer.entry.do]
            assert replay(book, after.ledger).problems == []
            paid = after.build.xp_spent - draft.build.xp_spent + draft.build.bits - after.build.bits
            if offer.title in (
                "Well Read",
                "More Power",
            ):  # the rebate depends on the choice still to be made
                assert paid <= offer.price
            else:
                assert paid == offer.price - offer.rebate


@given(SEEDS)
def test_buying_then_undoing_restores_the_sheet(book, seed):
    draft, dice = walk(book, seed)
    for kind in offers(draft, dice):
        unlocked = [offer for offer in kind if not offer.refusal]
        for offer in dice.sample(unlocked, min(len(unlocked), 2)):
            after = draft.add(offer.entry)
            [new] = after.dropped_in(draft.replay)
            revision = after.undo(new)
            assert revision.lost == []
            assert sheet_of(revision.draft) == sheet_of(draft)


@given(SEEDS)
def test_undoing_everything_in_any_order_returns_exactly_the_start(book, seed):
    draft, dice = walk(book, seed)
    opening = [line.raw for line in draft.lines if line not in purchases(draft)]
    while lines := purchases(draft):
        # A skill's Undo button takes back its highest rank.
        line = dice.choice(lines)
        line = [each for each in lines if each.entry == line.entry][-1]
        revision = draft.undo(line)
        after = revision.draft.build
        back = draft.build.xp_spent - after.xp_spent + after.bits - draft.build.bits
        if not revision.lost:
            assert back == draft.refund(line)
        draft = revision.draft
    assert draft.build.xp_available == draft.build.xp_total
    assert sheet_of(draft) == sheet_of(DarkSunDraft.open(book, opening))


@given(SEEDS)
def test_the_order_of_clicks_never_changes_the_cost(book, seed):
    draft, dice = walk(book, seed)
    shuffled = draft.settle(dice.sample(draft.ledger, len(draft.ledger)))
    assert shuffled.lost == []
    assert shuffled.draft.build.xp_spent == draft.build.xp_spent


@given(SEEDS)
def test_every_number_is_the_sum_of_its_parts(book, seed):
    draft, _ = walk(book, seed)
    sheet = Sheet(draft.build, draft.build.possessions)
    totals = [sheet.xp, sheet.money, sheet.soak, sheet.encumbrance, sheet.melee_defense]
    totals += [sheet.wound_threshold, *sheet.characteristics.values()]
    for total in totals + [attack.damage for attack in sheet.attacks]:
        assert total.value == sum(part.amount for part in total.parts)
    assert (sheet.xp.value, sheet.money.value) == (draft.build.xp_available, draft.build.bits)


def offers_by_basis(draft):
    """Each offer that a page may reuse, under all that it is said to rest on."""
    shop, book = Shop(draft), draft.book
    for slug, basis in draft.bases_of_ranks(book.skills).items():
        yield ("skill", slug, basis), draft.offer(BuySkill(skill=slug))
    for tree in (*draft.build.specialisations, "gladiator"):
        for cell in book.specialisations[tree].tree.cells:
            if basis := draft.basis_of_cell(tree, cell):
                yield (tree, cell, basis), draft.offer_cell(tree, cell)
    for slug, item in book.items.items():
        yield ("item", slug, shop.basis_of_offer(item)), shop.offer(slug)


@given(SEEDS)
def test_an_offer_changes_only_with_its_basis(book, seed):
    def shown(offer):
        return offer.title, offer.price, offer.rebate, offer.refusal and offer.refusal.brief

    draft, dice = walk(book, seed)
    before = {key[:2]: (key[2], shown(offer)) for key, offer in offers_by_basis(draft)}
    for line in dice.sample(purchases(draft), len(purchases(draft)))[:2]:
        for (*which, basis), offer in offers_by_basis(draft.undo(line).draft):
            had, was = before.get(tuple(which), (None, None))
            assert had != basis or was == shown(offer), which
