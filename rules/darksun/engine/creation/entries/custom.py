"""An item that a player makes up, with its own stats."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt, StrictStr

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.entries.base import MoneyPurchase
from rules.darksun.engine.creation.entries.gear import Quantity, check_new_id
from rules.darksun.engine.effects import Range
from rules.darksun.engine.rulebook import Armour, Item, Weapon
from rules.engine.entries import NUMBER, InPlay, Slug
from rules.engine.problems import Code, Refusal, find

MAX_STAT = 99
CUSTOM = "custom:"  # the prefix of a custom item's slug; no catalog slug has a colon
Stat = Annotated[StrictInt, Field(ge=0, le=MAX_STAT), NUMBER]


@dataclass(frozen=True, kw_only=True)
class WeaponStats:
    skill: Slug
    damage: Stat
    adds_brawn: StrictBool = False
    critical: Annotated[StrictInt, Field(ge=1, le=MAX_STAT), NUMBER] | None = None
    range: Range = "engaged"
    hands: Annotated[StrictInt, Field(ge=0, le=2), NUMBER] = 1


@dataclass(frozen=True, kw_only=True)
class ArmourStats:
    soak: Stat = 0
    defense: Stat = 0


@dataclass(frozen=True, kw_only=True)
class CustomItem(InPlay[Build], MoneyPurchase):
    do = "custom-item"
    id: StrictStr
    name: StrictStr
    text: StrictStr = ""
    encumbrance: Stat = 0
    quantity: Quantity = 1
    weapon: WeaponStats | None = None
    armour: ArmourStats | None = None
    qualities: dict[Slug, Stat | None] = field(default_factory=dict)

    @cached_property
    def item(self) -> Item:
        stats = self.weapon or self.armour
        fields: dict[str, Any] = {
            "slug": CUSTOM + self.id,
            "name": self.name.strip(),
            "text": self.text,
            "price_bits": (self.paid or 0) // self.quantity,
            "rarity": 0,
            "restricted": False,
            "encumbrance": self.encumbrance,
            "qualities": [{"quality": slug, "rating": n} for slug, n in self.qualities.items()],
        }
        kind = Weapon if self.weapon else Armour if self.armour else Item
        return kind(**fields, **(asdict(stats) if stats else {}))

    def title(self, build: Build) -> str:
        return build.next_possession(self.id, self.item, self.quantity).label

    def list_price(self, build: Build) -> int:
        return self.paid or 0

    def check(self, build: Build) -> None:
        check_new_id(build, self.id)
        if not self.item.name:
            raise Refusal(Code.BAD_CHOICE, "An item needs a name.")
        if self.weapon and self.armour:
            raise Refusal(Code.BAD_CHOICE, "An item is a weapon or armour, not both.")
        if self.weapon:
            find(build.book.skills, self.weapon.skill, "skill")
        for slug, rating in self.qualities.items():
            quality = find(build.book.qualities, slug, "quality")
            if quality.rated != bool(rating):
                example = f"needs a rating, as in “{quality.name} 1”"
                rule = example if quality.rated else "takes no rating"
                raise Refusal(Code.BAD_CHOICE, f"{quality.name} {rule}.")

    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        if self.weapon or self.armour:
            yield "custom", f"The stats of {self.item.name} are the player's own."

    def apply(self, build: Build, price: int) -> None:
        build.possess(build.next_possession(self.id, self.item, self.quantity))
        build.gain_bits(-price, self.item.name)
