"""Dice pools and skill rows as pages show them."""

from typing import NamedTuple

from characters.controls import Control
from rules.darksun.engine.pools import Modifier, Pool
from rules.darksun.engine.rulebook import CHARACTERISTICS, Skill
from rules.engine.explained import Part

GROUPS = ("general", "combat", "social", "knowledge", "magic")
DICE = ("boost", "setback", "ability", "difficulty", "proficiency", "challenge", "psionic")
RESULTS = (
    "success",
    "failure",
    "advantage",
    "threat",
    "triumph",
    "despair",
    "light",
    "dark",
    "pip",
)
SPOKEN = {die: f"{die} die" for die in DICE} | {result: result for result in RESULTS}
UPGRADES = {"upgrade-ability": "upgrade", "upgrade-difficulty": "difficulty upgrade"}
MOST_DRAWN = 5  # more of one die than this are drawn once, with a number


class Dice(NamedTuple):
    """Some of one die or symbol, added to a pool or removed from it."""

    what: str
    number: int

    @property
    def removed(self) -> bool:
        return self.number < 0

    @property
    def drawn(self) -> range:
        return range(abs(self.number) if abs(self.number) <= MOST_DRAWN else 1)

    @property
    def times(self) -> str:
        return f"×{abs(self.number)}" if abs(self.number) > MOST_DRAWN else ""

    @property
    def spoken(self) -> str:
        words = f"{abs(self.number)} {UPGRADES.get(self.what, self.what)}"
        return f"remove {words}" if self.removed else words


def dice_of(pool: Pool) -> tuple[Dice, ...]:
    numbers = {("proficiency", False): pool.proficiency, ("ability", False): pool.ability}
    for modifier in pool.always:
        key = modifier.what, modifier.amount < 0
        numbers[key] = numbers.get(key, 0) + modifier.amount
    return tuple(Dice(what, number) for (what, _), number in numbers.items() if number)


class Note(NamedTuple):
    """Where some dice come from, and for a reminder, when they apply."""

    source: str
    dice: tuple[Dice, ...]
    when: str


def notes_of(modifiers: list[Modifier]) -> tuple[Note, ...]:
    return tuple(Note(m.source, (Dice(m.what, m.amount),), m.when) for m in modifiers)


class ShownPool(NamedTuple):
    """A pool with the parts that it opens to show."""

    id: str
    skill: Skill
    dice: tuple[Dice, ...]
    rating: str
    rank: int
    ranks: tuple[Part, ...]
    extras: tuple[Note, ...]
    reminders: tuple[Note, ...]


class SkillRow(NamedTuple):
    id: str
    skill: Skill
    characteristic: str
    rank: int
    career: bool
    dice: tuple[Dice, ...]
    more: Control | None
    less: Control | None


def skill_row(
    id_: str, pool: Pool, more: Control | None = None, less: Control | None = None
) -> SkillRow:
    characteristic = CHARACTERISTICS[pool.skill.characteristic]
    return SkillRow(
        id_, pool.skill, characteristic, pool.rank, pool.career, dice_of(pool), more, less
    )
