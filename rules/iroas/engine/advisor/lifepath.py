"""Walking the lifepath: at random, or in search of the highest ratings."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from rules.engine.advice import Brief, nothing_left
from rules.engine.entries import judge
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.lifepath import TakeStep
from rules.iroas.engine.report import concept
from rules.iroas.engine.rulebook import Option

BEAM = 6  # how many partial lifepaths the search keeps at each step, for each concept
ATTEMPTS = 20  # a homebrew lifepath may have dead ends


class Life(NamedTuple):
    build: Build
    steps: tuple[TakeStep, ...]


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


def best_lives(blank: Build, brief: Brief) -> list[Life]:
    """A beam search, best first. Gains only add, so it can miss a best life only near a cap."""
    lives = [Life(blank, ())]
    for step in blank.book.steps:
        moves = [
            (tuple(life.build.rating(aim) + gains[aim] for aim in brief.aims), life, entry)
            for life in lives
            for entry, gains in _aimed_steps(life.build, step, brief)
        ]
        brief.taste.shuffle(moves)
        moves.sort(key=lambda move: (sum(move[0]), min(move[0])), reverse=True)
        kept: dict[object, dict[tuple[int, ...], Life]] = {}
        for ratings, life, entry in moves:
            option = entry.found_option(life.build)
            distinctive = option.only_for or not life.steps
            beam = kept.setdefault((concept(life.build), option if distinctive else None), {})
            if len(beam) < BEAM and ratings not in beam and not judge(life.build, entry).refusal:
                build = life.build.copy()
                entry.apply(build, 0)
                beam[ratings] = Life(build, (*life.steps, entry))
        lives = [life for beam in kept.values() for life in beam.values()]

    def merit(life: Life) -> tuple[int, int]:
        ratings = [life.build.rating(aim) for aim in brief.aims]
        return sum(ratings), min(ratings)

    return sorted(lives, key=merit, reverse=True)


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


def _aimed_steps(build: Build, step: str, brief: Brief) -> Iterator[tuple[TakeStep, Counter[str]]]:
    """Each option and its gains, with every pick on an aim or on one trait well under the cap."""
    cap = build.book.core.attribute_cap
    for option in _options(build, step, brief):
        worthwhile = []
        for slugs in _shuffled_traits(build, option, brief):
            others = [slug for slug in slugs if slug not in brief.aims]
            roomy = [slug for slug in others if build.rating(slug) < cap - 1] or others
            worthwhile.append([slug for slug in slugs if slug in brief.aims] + roomy[:1])
        for picks in product(*worthwhile):
            entry = TakeStep(step=step, option=option.slug, picks=list(picks))
            yield entry, option.gains(picks)
