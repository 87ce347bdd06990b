"""A release of the Iroas rules, compiled for replay. Nothing here changes once it is made."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from rules.engine.catalog import Fact, Named, Table, Term
from rules.engine.ready_made import ReadyMade

TraitKind = Literal["attribute", "skill", "modifier"]
ItemKind = Literal["weapon", "armor", "item"]

# The traits that the book's formulas name.
STRENGTH, DEXTERITY, STAMINA = "strength", "dexterity", "stamina"
DEFENSE, SPEED, HEALTH, WEALTH, RAVDOI = "defense", "speed", "health", "wealth", "ravdoi"


class CoreRules(Named):
    attribute_start: int
    attribute_cap: int
    attribute_scale: dict[int, str]
    defense_factor: int
    health_factor: int
    least_speed: int
    wealth_die: int
    least_wealth: int
    trade_price: int
    gear_rating_cap: int
    level_cap_at_creation: int
    level_meanings: tuple[str, ...]
    first_boon: int
    later_boon: int
    later_boon_dice: int


class Trait(Named):
    kind: TraitKind
    group: str
    parries: bool
    dodges: bool
    earns_wealth: bool


class TraitSet(Named):
    kind: str
    group: str
    traits: tuple[str, ...]

    def holds(self, trait: Trait) -> bool:
        matches = trait.kind == self.kind and self.group in ("", trait.group)
        return matches or trait.slug in self.traits


class Grant(Fact):
    trait: str
    amount: int


class Pick(Fact):
    among: str | None
    traits: tuple[str, ...]


class Option(Named):
    step: str
    people: str
    only_for: tuple[str, ...]
    not_for: tuple[str, ...]
    renames_step: str | None
    renames_step_to: str
    grants: tuple[Grant, ...]
    picks: tuple[Pick, ...]
    given_names: tuple[str, ...] = ()

    def gains(self, picks: Iterable[str]) -> Counter[str]:
        """What the option adds to each trait: 1 for each pick, and its fixed grants."""
        gains = Counter(picks)
        gains.update({grant.trait: grant.amount for grant in self.grants})
        return gains

    def open_to(self, nation: str) -> bool:
        return nation not in self.not_for and (nation in self.only_for or not self.only_for)


class Ravdos(Named):
    level: int | None
    boons: bool


class HouseItem(Named):
    kind: ItemKind
    wealth: int
    strength: int
    skill: str | None
    accuracy: int
    damage: int
    rating: int
    penalty: int


class Rulebook(Fact):
    core_rules: Table[CoreRules]
    terms: Table[Term]
    traits: Table[Trait]
    trait_sets: Table[TraitSet]
    steps: Table[Named]  # the first is the nation
    options: Table[Option]
    ravdoi: Table[Ravdos]
    house_items: Table[HouseItem]
    ready_mades: Table[ReadyMade] = {}

    @cached_property
    def core(self) -> CoreRules:
        return next(iter(self.core_rules.values()))

    @cached_property
    def attributes(self) -> dict[str, Trait]:
        return {slug: each for slug, each in self.traits.items() if each.kind == "attribute"}

    @cached_property
    def skills(self) -> dict[str, Trait]:
        return {slug: each for slug, each in self.traits.items() if each.kind == "skill"}

    @cached_property
    def martial_skills(self) -> dict[str, Trait]:
        return {slug: each for slug, each in self.skills.items() if each.group == "martial"}

    @cached_property
    def options_at(self) -> dict[str, dict[str, Option]]:
        return {
            step: {slug: each for slug, each in self.options.items() if each.step == step}
            for step in self.steps
        }

    @cached_property
    def pickable(self) -> dict[Pick, dict[str, Trait]]:
        """The traits on which each pick may be placed."""
        return {
            pick: {
                slug: trait
                for slug, trait in self.traits.items()
                if slug in pick.traits or (pick.among and self.trait_sets[pick.among].holds(trait))
            }
            for option in self.options.values()
            for pick in option.picks
        }
