"""What holds for any lifepath that can be clicked together."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.problems import Refusal
from rules.iroas.engine.draft import IroasDraft, offer_option
from rules.iroas.engine.entries import replay
from rules.iroas.engine.entries.gear import TakeGear, Trade
from rules.iroas.engine.entries.lifepath import Finish, RollWealth, TakeStep
from rules.iroas.engine.report import as_json
from rules.iroas.engine.sheet import Sheet

SEEDS = st.integers(0, 10**9)


def any_choice(draft, step, dice):
    """An option that the page offers, with picks that its question offers."""
    before, book = draft.before(step), draft.book
    options = [o for o in book.options_at[step].values() if not offer_option(before, o).refusal]
    assert options, f"a dead end at {step}"
    option, picks = dice.choice(options), {}
    for place, pick in enumerate(option.picks):
        open_ = [
            s
            for s in book.pickable[pick]
            if not offer_option(before, option, picks | {place: s}).refusal
        ]
        # Strength whenever it is offered, half the time, since only it can reach the cap.
        picks[place] = (
            "strength" if "strength" in open_ and dice.random() < 0.5 else dice.choice(open_)
        )
    return TakeStep(step=step, option=option.slug, picks=list(picks.values()))


def completed(draft, waiting, dice):
    while step := draft.build.next_step:
        retaken = draft.retake(any_choice(draft, step, dice), waiting)
        draft, waiting = retaken.draft, retaken.waiting
    assert waiting == []
    return draft


def offers(draft):
    ravdoi = draft.book.ravdoi.values()
    return [
        *[draft.offer(Trade())] * 8,
        *(
            draft.offer_ravdos(each, level)
            for each in ravdoi
            for level in ([None] if each.level else range(1, 7))
        ),
        *(draft.offer(TakeGear(name="Thing", wealth=rating)) for rating in range(1, 9)),
    ]


def walk(book, seed):
    dice = Random(seed)
    draft = completed(IroasDraft.open(book, []), [], dice).add(RollWealth(roll=dice.randint(1, 6)))
    for _ in range(dice.randint(0, 6)):
        draft = draft.add(dice.choice([each for each in offers(draft) if not each.refusal]).entry)
    return draft, dice


@settings(max_examples=200)
@given(SEEDS)
def test_a_random_lifepath_meets_no_dead_end(book, seed):
    finished = walk(book, seed)[0].add(Finish())
    run = replay(book, finished.ledger)
    sheet = as_json(Sheet(run.build))
    assert (run.problems, sheet["finished"]) == ([], True)
    assert max(sheet["attributes"].values()) <= 8
    assert sheet["wealth"] >= max([1, *(item.wealth for item in run.build.gear)])
    assert sheet["ravdoi"]["spent"] <= sheet["ravdoi"]["total"]


@given(SEEDS)
def test_going_back_keeps_the_roll_and_loses_only_what_it_names(book, seed):
    draft, dice = walk(book, seed)
    retaken = draft.retake(any_choice(draft, dice.choice(list(book.steps)), dice), [])
    assert len(retaken.draft.lines) + len(retaken.waiting) + len(retaken.lost) == len(draft.lines)
    again = completed(retaken.draft, retaken.waiting, dice)
    assert again.build.wealth_roll == draft.build.wealth_roll
    assert replay(book, again.ledger).problems == []


@given(SEEDS)
def test_what_is_offered_is_accepted_and_undone_and_what_is_locked_is_refused(book, seed):
    draft, dice = walk(book, seed)
    for offer in dice.sample(offers(draft), 12):
        if offer.refusal:
            with pytest.raises(Refusal):
                draft.add(offer.entry)
            continue
        after = draft.add(offer.entry)
        [new] = after.dropped_in(draft.replay)
        assert draft.dropped_in(after.replay) == []
        assert after.undo(new).draft.ledger == draft.ledger


@given(SEEDS)
def test_every_number_is_the_sum_of_its_parts(book, seed):
    sheet = Sheet(walk(book, seed)[0].build)
    totals = [sheet.dodge, sheet.speed, sheet.health, sheet.wealth, sheet.points]
    for total in [*totals, *sheet.parry.values(), *sheet.attributes.values()]:
        assert total.value == sum(part.amount for part in total.parts)
    assert sheet.points.value == sheet.build.points_left
