"""Searching the lifepath for the highest ratings.

The search adds up only the traits that matter to the wish, which is much quicker than replaying
each life. The judge sees just the few routes that are chosen: see `lifepath.along`.
"""

from itertools import product
from typing import NamedTuple

from rules.engine.advice import Brief
from rules.iroas.engine.advisor.wish import Gains, Wish
from rules.iroas.engine.rulebook import Option

BEAM = 2  # how many routes are kept at each step, of those alike in concept and progress


class Move(NamedTuple):
    option: Option
    picks: tuple[str | None, ...]  # None for a pick that is left for a trait outside the wish
    gains: Gains


class Route(NamedTuple):
    moves: tuple[Move, ...]
    gains: Gains
    concept: tuple[Option, ...]  # its nation, and its latest option that is only for some nations

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(move.option for move in self.moves)


def best_first(wish: Wish, brief: Brief) -> list[Route]:
    """A beam search. Gains only add, so it can miss a best life only near a cap."""
    first, *later = (
        [move for e in brief.allowed("option", options.values()) for move in _moves(e, wish)]
        for options in wish.book.options_at.values()
    )
    routes: list[Route] = []
    for nation in dict.fromkeys(move.option for move in first):
        if brief.origin not in ("", nation.slug):
            continue
        beam = [Route((), dict.fromkeys(wish.traits, 0), (nation,))]
        for moves in ([move for move in first if move.option is nation], *later):
            beam = _advanced(beam, _distinct(moves, nation, brief), wish)
        routes += beam
    brief.taste.shuffle(routes)
    return sorted(routes, key=lambda route: wish.merit(route.gains), reverse=True)


def _moves(option: Option, wish: Wish) -> list[Move]:
    """Each way to take an option, with every pick on one of the wish's traits or left open."""
    choices: list[list[str | None]] = []
    for pickable in (wish.book.pickable[pick] for pick in option.picks):
        wanted = [slug for slug in wish.traits if slug in pickable]
        choices.append([*wanted, None] if len(wanted) < len(pickable) else [*wanted])
    moves = []
    for picks in product(*choices):
        gains = option.gains(filter(None, picks))
        moves.append(Move(option, picks, {e: gains[e] for e in wish.traits if gains[e]}))
    return moves


def _distinct(moves: list[Move], nation: Option, brief: Brief) -> list[Move]:
    """The moves open to a nation. Of those that come to the same thing, one is kept at random."""
    kept = {}
    for move in brief.taste.sample(moves, len(moves)):
        if move.option.open_to(nation.slug):
            telling = move.option if move.option.only_for else None
            kept[telling, *move.gains.items()] = move
    return list(kept.values())


def _advanced(beam: list[Route], moves: list[Move], wish: Wish) -> list[Route]:
    """The best of the routes that are one step longer."""
    core = wish.book.core
    room = core.attribute_cap - core.attribute_start
    capped = [slug for slug in wish.traits if slug in wish.book.attributes]
    longer: dict[object, Route] = {}
    for route, move in product(beam, moves):
        gains = dict(route.gains)
        for slug, amount in move.gains.items():
            gains[slug] += amount
        concept = (route.concept[0], move.option) if move.option.only_for else route.concept
        key = concept[-1].slug, *gains.values()
        if key not in longer and all(gains[slug] <= room for slug in capped):
            longer[key] = Route((*route.moves, move), gains, concept)
    kept: dict[object, list[Route]] = {}
    for route in sorted(longer.values(), key=lambda each: wish.merit(each.gains), reverse=True):
        alike = kept.setdefault((route.concept[-1].slug, wish.progress(route.gains)), [])
        if len(alike) < BEAM:
            alike.append(route)
    return [route for alike in kept.values() for route in alike]
