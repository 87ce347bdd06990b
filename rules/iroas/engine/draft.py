"""Editing an Iroas ledger, and what is on offer to one."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Self

from rules.engine.draft import Draft, Revision, stamped
from rules.engine.entries import Entry, Offer, Raw, judge, parse
from rules.engine.problems import Code, Refusal, counted, listed
from rules.engine.replay import Replay
from rules.iroas.engine.build import Build
from rules.iroas.engine.entries import KINDS, replay
from rules.iroas.engine.entries.gear import BuyRavdos, TakeGear, boon_options
from rules.iroas.engine.entries.lifepath import RollWealth, TakeStep
from rules.iroas.engine.rulebook import Option, Ravdos, Rulebook

PLACES = {do: place for place, do in enumerate(KINDS)}
PLACES[TakeGear.do] = PLACES[BuyRavdos.do]  # these stay in the order in which they were taken


@dataclass(frozen=True)
class Retaken(Revision["IroasDraft"]):
    """`waiting` holds the choices that come after a step which must now be chosen again."""

    waiting: list[Raw]


class IroasDraft(Draft[Build]):
    @classmethod
    def open(cls, book: Rulebook, ledger: list[Raw]) -> Self:
        return cls(replay(book, ledger))

    @property
    def book(self) -> Rulebook:
        return self.build.book

    def blank(self) -> Replay[Build]:
        return replay(self.book)

    def settle(self, ledger: list[Raw]) -> Revision[Self]:
        run = replay(self.book, sorted(ledger, key=self._place))
        wanted = {raw["uid"] for raw in ledger}
        lost = [line.title for line in self.dropped_in(run) if line.uid in wanted]
        return Revision(type(self)(run), lost)

    def appends(self, entry: Entry[Build]) -> bool:
        """A ravdos or an item changes no other entry."""
        return isinstance(entry, BuyRavdos | TakeGear)

    def given_back(self, after: Self) -> str:
        wealth = after.build.wealth - self.build.wealth
        points = self.build.points_spent - after.build.points_spent
        amounts = ((wealth, f"{wealth} Wealth"), (points, counted(points, "Ravdoi point")))
        return listed(words for amount, words in amounts if amount > 0)

    def before(self, step: str) -> Build:
        """The build just before a lifepath step was taken."""
        return self._early_life(list(self.book.steps).index(step))

    def _early_life(self, steps: int) -> Build:
        taken = [entry for _, entry in self.lines_of(TakeStep)[:steps]]
        return _life(self.book, tuple((e.step, e.option, tuple(e.picks or ())) for e in taken))

    def _replay_before(self, entry: TakeStep | RollWealth) -> Replay[Build]:
        """The steps that come before an entry, which it cannot change. They are not replayed."""
        steps = list(self.book.steps)
        earlier = steps.index(entry.step) if isinstance(entry, TakeStep) else len(steps)
        run = Replay(self._early_life(earlier).copy(), KINDS)
        run.lines = self.lines[: len(run.build.lifepath)]
        run.warnings = [e for e in self.replay.warnings if (e.entry or 0) < len(run.lines)]
        return run

    def offer_ravdos(self, ravdos: Ravdos, level: int | None) -> Offer[Build]:
        """The offer with stand-in boons, since the boons change neither price nor legality."""
        options = boon_options(self.book, ravdos, ravdos.level or level or 1)
        boons = [next(iter(each)) for each in options] or None
        return self.offer(BuyRavdos(ravdos=ravdos.slug, level=level, boons=boons))

    def retake(self, entry: TakeStep | RollWealth, waiting: list[Raw]) -> Retaken:
        """Take a step, again or for the first time, and keep every later choice that is legal."""
        new, run = stamped(entry.raw()), self._replay_before(entry)
        place, rest = self._place(new), (*self.ledger[len(run.lines) :], *waiting)
        others = [raw for raw in rest if self._place(raw) != place]
        titles = {line.uid: line.title for line in self.lines}
        lost, still_waiting = [], []
        for raw in sorted([*others, new], key=self._place):
            try:
                run.enter(raw)
            except Refusal as refusal:
                if raw is new:
                    raise
                later = parse(KINDS, raw)
                if refusal.code == Code.OUT_OF_ORDER and _still_open(run.build, later):
                    still_waiting.append(raw)
                else:
                    title = titles.get(raw["uid"]) or later.title(run.build)
                    if isinstance(later, TakeStep):
                        title += " (you will choose this step again)"
                    lost.append(title)
        return Retaken(type(self)(run), lost, still_waiting)

    def _place(self, raw: Raw) -> tuple[int, int]:
        step = list(self.book.steps).index(raw["step"]) if raw["do"] == TakeStep.do else 0
        return PLACES[raw["do"]], step


@lru_cache(maxsize=1024)
def _life(book: Rulebook, steps: tuple[tuple[str, str, tuple[str, ...]], ...]) -> Build:
    """Shared between callers, who only read it."""
    taken = (TakeStep(step=step, option=option, picks=list(picks)) for step, option, picks in steps)
    return replay(book, (entry.raw() for entry in taken)).build


def offer_option(build: Build, option: Option, fixed: dict[int, str] | None = None) -> Offer[Build]:
    """Accept an option if any set of picks is legal. `fixed` holds picks already made, by index."""
    fixed = fixed or {}
    pickable = [
        [fixed[place]] if place in fixed else build.book.pickable[pick]
        for place, pick in enumerate(option.picks)
    ]
    for picks in product(*pickable):
        offer = judge(build, TakeStep(step=option.step, option=option.slug, picks=list(picks)))
        if not offer.refusal or offer.refusal.code == Code.REQUIREMENT:
            break
    return offer


def _still_open(build: Build, entry: Entry[Build]) -> bool:
    if isinstance(entry, TakeStep) and build.nation:
        return entry.found_option(build).open_to(build.nation.slug)
    return True
