"""Trading Wealth, buying ravdoi and taking mundane gear."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictInt, StrictStr

from rules.engine.catalog import Named
from rules.engine.entries import NUMBER, Entry, Purchase, Slug, Whole
from rules.engine.explained import Part
from rules.engine.problems import Code, Refusal, counted, find
from rules.iroas.engine.build import Boon, Build, HeldRavdos, Item
from rules.iroas.engine.rulebook import HouseItem, ItemKind, Ravdos, Rulebook, Trait

MAX_STAT = 99  # the limit on each number in a stat block that a player writes
Stat = Annotated[StrictInt, Field(ge=0, le=MAX_STAT), NUMBER]


@dataclass(frozen=True, kw_only=True)
class AfterWealth(Entry[Build]):
    def check_order(self, build: Build) -> None:
        if build.wealth_roll is None:
            raise Refusal(Code.OUT_OF_ORDER, "The lifepath and the Wealth roll come first.")


def _check_creation(build: Build, what: str) -> None:
    if build.finished:
        raise Refusal(Code.CREATION_ONLY, f"{what} only during creation.", "Creation only")


@dataclass(frozen=True, kw_only=True)
class Trade(AfterWealth):
    do = "trade"

    def title(self, build: Build) -> str:
        return "A trade for a Ravdoi point"

    def price(self, build: Build) -> int:
        return build.book.core.trade_price

    def cost(self, price: int) -> str:
        return f"{price} Wealth"

    def check(self, build: Build) -> None:
        _check_creation(build, "Wealth can be traded")

    def check_funds(self, build: Build, title: str, price: int) -> None:
        left, least = build.wealth - price, build.book.core.least_wealth
        start = f"A trade would take your Wealth from {build.wealth} to {left}"
        if left < least:
            message = f"{start}, and it cannot fall under {least}."
            raise Refusal(Code.CANNOT_AFFORD, message, f"{least - left} Wealth short")
        if (item := build.dearest) and left < item.wealth:
            message = f"{start}, and your {item.name[:80]} needs {item.wealth}."
            raise Refusal(Code.CANNOT_AFFORD, message, f"Your gear needs Wealth {item.wealth}")

    def apply(self, build: Build, price: int) -> None:
        build.trades += 1


@dataclass(frozen=True, kw_only=True)
class GainRavdos(Entry[Build]):
    ravdos: Slug
    level: Annotated[StrictInt, Field(ge=1, le=MAX_STAT), NUMBER] | None = None
    boons: list[Slug] | None = None

    def content(self, build: Build) -> Iterable[Named | None]:
        return [self.found(build)]

    def stands(self, build: Build) -> bool:
        return any(held.ravdos.slug == self.ravdos for held in build.ravdoi)

    def found(self, build: Build) -> Ravdos:
        return find(build.book.ravdoi, self.ravdos, "ravdos")

    def true_level(self, build: Build) -> int:
        return self.found(build).level or self.level or 0

    def title(self, build: Build) -> str:
        ravdos = self.found(build)
        return f"{ravdos.name} {self.level}" if self.level and not ravdos.level else ravdos.name

    def detail(self, build: Build) -> str:
        return ", ".join(build.book.traits[slug].name for slug in self.boons or ())

    def check_level(self, build: Build, name: str, level: int) -> None:
        raise NotImplementedError

    def check(self, build: Build) -> None:
        book, ravdos, level = build.book, self.found(build), self.true_level(build)
        if not level:
            raise Refusal(Code.BAD_CHOICE, f"{ravdos.name} needs a 'level'.")
        self.check_level(build, ravdos.name, level)
        if self.level not in (None, level):
            raise Refusal(Code.BAD_CHOICE, f"{ravdos.name} is always level {level}.")
        boons, offered = self.boons or [], boon_options(book, ravdos, level)
        if len(boons) != len(offered):
            message = f"{self.title(build)} takes {counted(len(offered), 'boon')}."
            raise Refusal(Code.BAD_CHOICE, message)
        for slug, options in zip(boons, offered, strict=True):
            name = find(book.traits, slug, "attribute or skill").name
            if slug not in options:
                rule = "The first boon is a skill, and the rest are skills or attributes"
                raise Refusal(Code.BAD_CHOICE, f"{rule}, so {name} will not do.")

    def apply(self, build: Build, price: int) -> None:
        traits = (build.book.traits[slug] for slug in self.boons or [])
        boons = tuple(boon(build.book, place, trait) for place, trait in enumerate(traits))
        build.ravdoi.append(HeldRavdos(self.found(build), self.true_level(build), boons))


@dataclass(frozen=True, kw_only=True)
class BuyRavdos(GainRavdos, Purchase[Build], AfterWealth):
    do = "ravdos"

    def list_price(self, build: Build) -> int:
        return self.true_level(build)

    def cost(self, price: int) -> str:
        return counted(price, "point")

    def funds(self, build: Build) -> int:
        return build.points_left

    def check(self, build: Build) -> None:
        _check_creation(build, "A ravdos can be bought")
        super().check(build)

    def check_level(self, build: Build, name: str, level: int) -> None:
        if level > build.book.core.level_cap_at_creation:
            message = f"{name} at level {level} is found only in play."
            raise Refusal(Code.OVER_LIMIT, message, "Only in play")

    def apply(self, build: Build, price: int) -> None:
        super().apply(build, price)
        build.points_spent += price
        build.points_parts.append(Part(self.title(build), -price))


def boon_options(book: Rulebook, ravdos: Ravdos, level: int) -> list[dict[str, Trait]]:
    """For each of a ravdos's boons (one a level), the traits that the boon may improve."""
    if not ravdos.boons:
        return []
    return [book.skills] + [book.attributes | book.skills] * (level - 1)


def boon(book: Rulebook, place: int, trait: Trait) -> Boon:
    core = book.core
    if trait.kind == "attribute":
        return Boon(trait, core.later_boon_dice)
    return Boon(trait, core.later_boon if place else core.first_boon)


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    kind: ItemKind = "item"
    strength: Stat = 0
    skill: Slug | None = None
    accuracy: Annotated[StrictInt, Field(ge=-MAX_STAT, le=MAX_STAT), NUMBER] = 0
    damage: Stat = 0
    rating: Stat = 0
    penalty: Stat = 0
    text: StrictStr = ""


@dataclass(frozen=True, kw_only=True)
class TakeGear(AfterWealth):
    do = "gear"
    name: StrictStr
    wealth: Whole
    house_item: Slug | None = None
    stat_block: StatBlock | None = None

    def content(self, build: Build) -> Iterable[Named | None]:
        return [build.book.house_items.get(self.house_item or "")]

    def stands(self, build: Build) -> bool:
        return any(item.house == self.house_item for item in build.gear)

    def item(self, build: Build) -> Item:
        source: StatBlock | HouseItem = self.stat_block or StatBlock()
        if self.house_item:
            source = find(build.book.house_items, self.house_item, "house item")
        stats = {name: getattr(source, name) for name in StatBlock.__dataclass_fields__}
        return Item(self.name.strip(), self.wealth, self.house_item or "", **stats)

    def title(self, build: Build) -> str:
        return self.name.strip()

    def check(self, build: Build) -> None:
        item, cap = self.item(build), build.book.core.gear_rating_cap
        if not item.name:
            raise Refusal(Code.BAD_CHOICE, "An item needs a name.")
        if not 1 <= item.wealth <= cap:
            raise Refusal(Code.OVER_LIMIT, f"Gear is rated Wealth 1 to {cap}.")
        if item.kind == "weapon":
            find(build.book.martial_skills, item.skill or "", "martial skill")

    def check_funds(self, build: Build, title: str, price: int) -> None:
        if self.wealth > build.wealth:
            message = f"{title[:80]} needs Wealth {self.wealth}, and yours is {build.wealth}."
            raise Refusal(Code.CANNOT_AFFORD, message, f"Needs Wealth {self.wealth}")

    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        if self.stat_block and not self.house_item and self.stat_block.kind != "item":
            yield "custom", f"The stats of {self.name.strip()} are the player's own."

    def apply(self, build: Build, price: int) -> None:
        build.gear.append(item := self.item(build))
        if not build.dearest or item.wealth > build.dearest.wealth:
            build.dearest = item


def house_entry(item: HouseItem, kind: type[TakeGear] = TakeGear) -> TakeGear:
    return kind(name=item.name, wealth=item.wealth, house_item=item.slug)
