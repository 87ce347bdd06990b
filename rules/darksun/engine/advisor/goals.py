"""What a player may aim for: a talent in any tree, one cell of a tree, or a power's upgrade."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.build import Build, subjects
from rules.darksun.engine.creation.entries.training import BuyPower, BuyTalent
from rules.darksun.engine.play.state import Action, State
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.play import Played
from rules.engine.problems import Code, Refusal, find

TALENT, CELL, POWER = "talent", "cell", "power"


@lru_cache(maxsize=8)
def _givers(book: Rulebook) -> dict[tuple[str, str], list[BuyTalent]]:
    found = defaultdict(list)
    for tree, specialisation in book.specialisations.items():
        for key, cell in specialisation.tree.cells.items():
            talent, entry = book.talents[cell.talent], BuyTalent(tree=tree, cell=key)
            found["talent-rank", talent.slug].append(entry)
            for effect in talent.effects:
                for slug in () if effect.when or effect.committed else subjects(effect):
                    found[effect.kind, slug].append(entry)
    return dict(found)


def givers(book: Rulebook, kind: str, slug: str) -> list[BuyTalent]:
    """The cells that grant something outright, by the kind of effect that would."""
    found = _givers(book)
    picking = found.get((kind, fx.CHOSEN), [])
    picked = [BuyTalent(tree=each.tree, cell=each.cell, choice=[slug]) for each in picking]
    return found.get((kind, slug), []) + picked


@dataclass(frozen=True)
class Goal:
    kind: str
    slug: str
    place: str  # a cell; for a talent in any tree, the rank to reach

    @classmethod
    def read(cls, build: Build, key: str) -> Self:
        """A path gains one rank of a talent, so a later rank, or none, means the next."""
        kind, slug, place, *_ = [*key.split(":"), "", ""]
        book = build.book
        if kind == TALENT:
            ranked = find(book.talents, slug, "talent").ranked
            following = build.talents[slug] + 1 if ranked else 1
            had = place in map(str, range(1, following))
            return cls(kind, slug, place if had else str(following))
        if kind == CELL:
            BuyTalent(tree=slug, cell=place).found_cell(build)
        elif kind == POWER:
            BuyPower(power=slug, cell=place).found_cell(build)
        else:
            raise Refusal(Code.UNKNOWN, "That is neither a talent nor a power's upgrade.")
        return cls(kind, slug, place)

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.slug}:{self.place}"

    def title(self, build: Build) -> str:
        if self.kind == TALENT:
            name = build.book.talents[self.slug].name
            return name if self.place == "1" else f"{name} {self.place}"
        return self.targets(build.book)[0].title(build)

    def reached(self, build: Build) -> bool:
        if self.kind == TALENT:
            return build.talents[self.slug] >= int(self.place)
        owned = build.talent_cells if self.kind == CELL else build.powers
        return self.place in owned.get(self.slug, ())

    def targets(self, book: Rulebook) -> list[BuyTalent | BuyPower]:
        """Buying any one of these reaches it."""
        if self.kind == TALENT:
            return [*givers(book, "talent-rank", self.slug)]
        if self.kind == CELL:
            return [BuyTalent(tree=self.slug, cell=self.place)]
        return [BuyPower(power=self.slug, cell=self.place)]


@dataclass(frozen=True)
class PinGoal(Action):
    do = "pin"
    in_creation = True

    goal: str = ""  # its key; empty to unpin

    def apply(self, sheet: Sheet, state: State) -> Played[State]:
        if not self.goal:
            return Played(replace(state, goal=None), "You have no goal pinned.")
        goal = Goal.read(sheet.build, self.goal)
        return Played(replace(state, goal=goal.key), f"Your goal is {goal.title(sheet.build)}.")
