"""Walking the lifepath: at random, or along a route that the search has found."""

from collections import Counter
from itertools import product

from rules.engine.advice import Brief, nothing_left
from rules.engine.entries import judge
from rules.iroas.engine.advisor.routes import Route
from rules.iroas.engine.advisor.wish import Wish
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.lifepath import TakeStep
from rules.iroas.engine.rulebook import Option

ATTEMPTS = 20  # a homebrew lifepath may have dead ends


def walked(draft: IroasDraft, brief: Brief) -> IroasDraft:
    """Take each missing step at random, keeping the player's choices in `brief.pending`."""
    for _ in range(ATTEMPTS):
        lived, waiting = draft, list(brief.pending)
        while (step := lived.build.next_step) and (entry := _any_step(lived.build, step, brief)):
            retaken = lived.retake(entry, waiting)
            lived, waiting = retaken.draft, retaken.waiting
        if not step:
            return lived
    raise nothing_left("whole lifepath")


def along(blank: Build, route: Route, wish: Wish, brief: Brief) -> list[TakeStep] | None:
    """A route's steps, with its open picks made. None if the judge refuses one of them."""
    build, steps = blank.copy(), []
    final: Counter[str] = Counter()  # the whole life's gains, as far as they are settled
    for move in route.moves:
        final.update(move.option.gains(filter(None, move.picks)))

    def at_cap(slug: str) -> bool:
        book = blank.book
        return slug in book.attributes and wish.rating(final, slug) >= book.core.attribute_cap

    for move in route.moves:
        picks = []
        for pick, slugs in zip(
            move.picks, _shuffled_traits(build, move.option, brief), strict=True
        ):
            if pick is None:
                others = (slug for slug in slugs if slug not in wish.traits and not at_cap(slug))
                if (pick := next(others, None)) is None:
                    return None
                final[pick] += 1
            picks.append(pick)
        step = TakeStep(step=move.option.step, option=move.option.slug, picks=picks)
        if judge(build, step).refusal:
            return None
        step.apply(build, 0)
        steps.append(step)
    return steps


def _options(build: Build, step: str, brief: Brief) -> list[Option]:
    options, nation = brief.allowed("option", build.book.options_at[step].values()), build.nation
    if nation:
        return [each for each in options if each.open_to(nation.slug)]
    return [each for each in options if brief.origin in ("", each.slug)]


def _shuffled_traits(build: Build, option: Option, brief: Brief) -> list[list[str]]:
    """For each pick, its traits in a random order that favours those already raised."""
    return [
        sorted(
            (each.slug for each in brief.allowed("trait", build.book.pickable[pick].values())),
            key=lambda slug: -brief.taste.random() * (2 + build.gained[slug]),
        )
        for pick in option.picks
    ]


def _any_step(build: Build, step: str, brief: Brief) -> TakeStep | None:
    options = _options(build, step, brief)
    for option in brief.taste.sample(options, len(options)):
        for picks in product(*_shuffled_traits(build, option, brief)):
            entry = TakeStep(step=step, option=option.slug, picks=list(picks))
            if not judge(build, entry).refusal:
                return entry
    return None
