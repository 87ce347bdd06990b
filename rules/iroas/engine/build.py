"""What replay knows of a character so far."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from typing import Self

from rules.engine.explained import Part
from rules.iroas.engine.rulebook import RAVDOI, WEALTH, ItemKind, Option, Ravdos, Rulebook, Trait


@dataclass(frozen=True)
class Chapter:
    """One step of a lifepath, as it was taken."""

    title: str
    option: Option
    picks: tuple[str, ...]
    picked: tuple[str, ...]  # the names of the picks

    @property
    def source(self) -> str:
        name = self.option.name
        return name if name == self.title else f"{self.title}: {name}"


@dataclass(frozen=True)
class Boon:
    trait: Trait
    amount: int  # added to a skill's rolls, or dice added to an attribute's

    @property
    def unit(self) -> str:
        return "d6" if self.trait.kind == "attribute" else ""


@dataclass(frozen=True)
class HeldRavdos:
    ravdos: Ravdos
    level: int
    boons: tuple[Boon, ...]


@dataclass(frozen=True)
class Item:
    name: str
    wealth: int
    house: str = ""  # the slug of its HouseItem, if it comes from the starter list
    kind: ItemKind = "item"
    strength: int = 0
    skill: str | None = None
    accuracy: int = 0
    damage: int = 0
    rating: int = 0
    penalty: int = 0
    text: str = ""


@dataclass
class Build:
    book: Rulebook
    lifepath: dict[str, Chapter] = field(default_factory=dict)
    gained: Counter[str] = field(default_factory=Counter)
    origins: dict[str, list[Part]] = field(default_factory=dict)
    wealth_roll: int | None = None
    wealth_rolled_by: str | None = None
    trades: int = 0
    ravdoi: list[HeldRavdos] = field(default_factory=list)
    points_parts: list[Part] = field(default_factory=list)
    points_spent: int = 0
    gear: list[Item] = field(default_factory=list)
    dearest: Item | None = None  # the gear with the highest Wealth rating
    granted: frozenset[str] = frozenset()  # the traits that a GM has changed in play
    wealth_skill_at_finish: list[Part] | None = None  # a skill gained in play earns no Wealth

    def copy(self) -> Self:
        twin = copy(self)
        twin.gained, twin.ravdoi, twin.gear = self.gained.copy(), [*self.ravdoi], [*self.gear]
        twin.origins = {slug: [*parts] for slug, parts in self.origins.items()}
        twin.lifepath, twin.points_parts = dict(self.lifepath), [*self.points_parts]
        return twin

    @property
    def finished(self) -> bool:
        return self.wealth_skill_at_finish is not None

    @property
    def nation(self) -> Option | None:
        return next((chapter.option for chapter in self.lifepath.values()), None)

    @property
    def next_step(self) -> str | None:
        return next((slug for slug in self.book.steps if slug not in self.lifepath), None)

    @property
    def wealth_from_skill(self) -> list[Part]:
        if self.wealth_skill_at_finish is not None:
            return self.wealth_skill_at_finish
        earners = (skill for skill in self.book.skills.values() if skill.earns_wealth)
        best = max(earners, key=lambda skill: self.gained[skill.slug], default=None)
        return self.parts_through(best.slug) if best else []

    @property
    def wealth_parts(self) -> list[Part]:
        """Empty until the die is rolled."""
        if self.wealth_roll is None:
            return []
        return [
            Part("The die", self.wealth_roll),
            *self.wealth_from_skill,
            *self.origins.get(WEALTH, ()),
            Part("Traded for Ravdoi points", -self.trades * self.book.core.trade_price),
        ]

    @property
    def wealth(self) -> int:
        return int(sum(part.amount for part in self.wealth_parts))

    @property
    def points_total(self) -> int:
        return self.gained[RAVDOI] + self.trades

    @property
    def points_left(self) -> int:
        return self.points_total - self.points_spent

    def step_name(self, slug: str) -> str:
        """A nation may rename a step: Thiria calls the environment "tribe"."""
        nation = self.nation
        if nation and nation.renames_step == slug and nation.renames_step_to:
            return nation.renames_step_to
        return self.book.steps[slug].name

    def rating(self, slug: str) -> int:
        start = self.book.core.attribute_start if slug in self.book.attributes else 0
        return start + self.gained[slug]

    def parts_of(self, slug: str) -> list[Part]:
        start = self.rating(slug) - self.gained[slug]
        return [Part("Everyone starts with", start), *self.origins.get(slug, ())]

    def parts_through(self, slug: str, times: int = 1) -> list[Part]:
        """A trait's share of a derived number, with a part for each step that raised the trait."""
        name = self.book.traits[slug].name + (f" × {times}" if times != 1 else "")
        parts = [Part("at the start", self.rating(slug) - self.gained[slug])]
        parts += (Part(f"from {p.source}", p.amount) for p in self.origins.get(slug, ()))
        return [Part(f"{name}, {part.source}", part.amount * times) for part in parts]

    def gain(self, slug: str, amount: int, source: str) -> None:
        self.gained[slug] += amount
        parts = self.origins.setdefault(slug, [])
        if slug in self.granted:
            amount += int(parts.pop().amount)  # a trait's grants are summed into its last part
        parts.append(Part(source, amount))

    def missing(self) -> dict[str, str]:
        """What is needed before finishing, in words, keyed by the wizard step that supplies it."""
        steps = (slug for slug in self.book.steps if slug not in self.lifepath)
        missing = {slug: f"your {self.step_name(slug).lower()}" for slug in steps}
        return missing | ({"calculation": "your Wealth roll"} if self.wealth_roll is None else {})
