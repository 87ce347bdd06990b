"""Dice pools and skill rows as pages show them."""

from functools import lru_cache
from typing import NamedTuple

from characters.display.controls import Control, act
from characters.display.figures import Figure
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.rulebook import CHARACTERISTICS, Rulebook, Skill
from rules.darksun.engine.sheet.attacks import Attack
from rules.darksun.engine.sheet.pools import ALL, Modifier, Pool
from rules.darksun.facts import quality_facts
from rules.engine.wording import Fact, signed

GROUPS = ("general", "combat", "social", "knowledge", "magic")
DICE = ("boost", "setback", "ability", "difficulty", "proficiency", "challenge", "psionic")
RESULTS = ("success", "failure", "advantage", "threat", "triumph", "despair")
PIPS = ("light", "dark", "pip")
SPOKEN = {die: f"{die} die" for die in DICE} | {result: result for result in RESULTS + PIPS}
UPGRADES = {"upgrade-ability": "upgrade", "upgrade-difficulty": "difficulty upgrade"}
UNDRAWN = ("damage", "strain", "rating")
MOST_DRAWN = 5  # more of one die than this are drawn once, with a number


def multiple(name: str, number: int) -> str:
    return f"{name} ×{number}" if number > 1 else name


class Dice(NamedTuple):
    """A number of dice or symbols of one kind, added to a pool or removed from it."""

    what: str
    number: int

    @property
    def removed(self) -> bool:
        return self.number < 0

    @property
    def drawn(self) -> range:
        if self.what in UNDRAWN:
            return range(0)
        return range(abs(self.number) if abs(self.number) <= MOST_DRAWN else 1)

    @property
    def times(self) -> str:
        if self.what in UNDRAWN:
            return f"{'' if self.removed else '+'}{abs(self.number)} {self.what}"
        if self.number <= -ALL:
            return "all"
        return f"×{abs(self.number)}" if abs(self.number) > MOST_DRAWN else ""

    @property
    def spoken(self) -> str:
        number = "all" if self.number <= -ALL else abs(self.number)
        words = f"{number} {UPGRADES.get(self.what, self.what)}"
        return f"remove {words}" if self.removed else words


def dice_of(pool: Pool) -> tuple[Dice, ...]:
    return _dice(pool.proficiency, pool.ability, *pool.always)


@lru_cache(maxsize=4096)
def _dice(proficiency: int, ability: int, *modifiers: Modifier) -> tuple[Dice, ...]:
    numbers = {("proficiency", False): proficiency, ("ability", False): ability}
    for modifier in modifiers:
        key = modifier.what, modifier.amount < 0
        numbers[key] = numbers.get(key, 0) + modifier.amount
    return tuple(Dice(what, number) for (what, _), number in numbers.items() if number)


class Note(NamedTuple):
    """The source of some dice, and when they apply if that is not always."""

    source: str
    dice: tuple[Dice, ...]
    when: str


def notes_of(modifiers: list[Modifier]) -> tuple[Note, ...]:
    return tuple(Note(m.source, (Dice(m.what, m.amount),), m.when) for m in modifiers)


class ShownPool(NamedTuple):
    """A dice pool, shown as a link to the dice page."""

    name: str
    dice: tuple[Dice, ...]
    url: str
    situational: bool = False


def shown_pool(name: str, pool: Pool, page: str, **query: object) -> ShownPool:
    return ShownPool(name, dice_of(pool), f"{page}?{act(**query)}", bool(pool.reminders))


def attack_figures(book: Rulebook, id_: str, attack: Attack) -> tuple[Figure, ...]:
    terms = book.terms
    figures = [Figure(f"{id_}-damage", "Damage", attack.damage, terms.get("damage"))]
    if attack.critical:
        term = terms.get("critical")
        figures.append(Figure(f"{id_}-critical", "Critical", attack.critical, term))
        if attack.critical_roll.parts or attack.critical_roll.reminders:
            figures.append(Figure(f"{id_}-roll", "Injury roll", attack.critical_roll, unit=signed))
    return tuple(figures)


class AttackRow(NamedTuple):
    name: str
    badge: str
    skill: str
    range: str
    pool: ShownPool
    figures: tuple[Figure, ...]
    facts: tuple[Fact, ...]


def attack_row(book: Rulebook, id_: str, attack: Attack, pool: ShownPool, badge: str) -> AttackRow:
    figures, facts = attack_figures(book, id_, attack), quality_facts(book, attack.qualities)
    return AttackRow(attack.name, badge, attack.pool.skill.name, attack.range, pool, figures, facts)


class SkillRow(NamedTuple):
    id: str
    skill: Skill
    characteristic: str
    rank: int
    career: bool
    dice: tuple[Dice, ...]
    more: Control | None
    less: Control | None
    odds: tuple[str, ...] = ()


def skill_row(
    id_: str, pool: Pool, more: Control | None = None, less: Control | None = None
) -> SkillRow:
    skill, characteristic = pool.skill, CHARACTERISTICS[pool.skill.characteristic]
    return SkillRow(id_, skill, characteristic, pool.rank, pool.career, dice_of(pool), more, less)


def casting_query(casting: Casting) -> dict[str, object]:
    """What sets a spell up on the dice page."""
    added = {f"with-{effect.slug}": times for effect, times in casting.effects.items()}
    return {"spell": casting.spell.slug, **added, "on": casting.switched_on}
