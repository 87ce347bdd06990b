"""Owned items with their attachments, and what may be worn and wielded together."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.darksun.engine import effects as fx
from rules.darksun.engine.rulebook import Armour, Attachment, Gear, Item, Ratings, Rulebook, Weapon
from rules.engine.explained import Part
from rules.engine.problems import Code, Finding, Refusal, counted, listed, quoted

Damage = Literal["none", "minor", "moderate", "major"]


@dataclass(frozen=True)
class Possession:
    id: str
    item: Item
    quantity: int = 1
    number: int = 1  # tells apart possessions of the same item, as in "Dagger #2"
    attachments: tuple[Attachment, ...] = ()
    damage: Damage = "none"
    used: int = 0  # the uses spent of the stack's one part-used item

    @property
    def name(self) -> str:
        return self.item.name if self.number == 1 else f"{self.item.name} #{self.number}"

    @property
    def label(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity}"

    @property
    def price_bits(self) -> int:
        """The list price of one, in the material that it is made of."""
        materials = (each for each in self.attachments if each.only_when_made)
        return self.item.price_bits + sum(each.price_on(self.item) for each in materials)

    @property
    def equippable(self) -> bool:
        return isinstance(self.item, Weapon | Armour)

    @property
    def hands(self) -> int:
        fitted = (each.sets_hands for each in self.attachments if each.sets_hands is not None)
        return max(fitted, default=self.item.hands) if isinstance(self.item, Weapon) else 0

    @property
    def material(self) -> Attachment | None:
        return next((each for each in self.attachments if each.only_when_made), None)

    @property
    def usable(self) -> bool:
        return self.damage != "major"

    @property
    def uses(self) -> int:
        """How many times a single item of the stack can be used before it is gone."""
        return (self.item.uses or 1) if isinstance(self.item, Gear) else 1

    @property
    def servings(self) -> int:
        """The uses that are left in the whole stack."""
        return self.quantity * self.uses - self.used

    @property
    def runs_out(self) -> bool:
        """The book marks few consumables, so anything that does nothing while carried counts."""
        lasting = self.equippable or self.item.effects
        return self.quantity > 1 or not lasting or bool(getattr(self.item, "uses", None))

    @property
    def free_hard_points(self) -> int:
        return self.item.hard_points - sum(each.hard_points for each in self.attachments)

    @property
    def weight(self) -> int | Fraction:
        """The encumbrance of a single item of the stack."""
        if not self.attachments:
            return self.item.weight
        return self.item.weight + sum(part.amount for part in self.changes("encumbrance"))

    def changes(self, stat: str) -> list[Part]:
        return [
            Part(attachment.name, effect.amount)
            for attachment in self.attachments
            for effect in attachment.effects
            if isinstance(effect, fx.ItemStat) and effect.stat == stat and not effect.when
        ]

    def qualities(self, book: Rulebook) -> Ratings:
        ratings = dict(self.item.qualities)
        for attachment in self.attachments:
            for effect in attachment.effects:
                if isinstance(effect, fx.ChangeQuality) and not effect.when:
                    _change_quality(ratings, effect, book.qualities[effect.quality].rated)
        return ratings


def _change_quality(ratings: Ratings, effect: fx.ChangeQuality, rated: bool) -> None:
    if effect.unless_has in ratings or (effect.if_has and effect.if_has not in ratings):
        return
    slug = effect.quality
    if not rated:
        ratings[slug] = None
    elif slug not in ratings and effect.if_absent is not None:
        ratings[slug] = effect.if_absent
    else:
        ratings[slug] = max(0, (ratings.get(slug) or 0) + effect.amount)
    if effect.remove or ratings[slug] == 0:
        del ratings[slug]


def fits(attachment: Attachment, item: Item) -> bool:
    if not {*attachment.fits_tags} <= {*item.tags, *item.uncertain_tags}:
        return False
    if not {*attachment.fits_qualities} <= item.qualities.keys():
        return False
    if attachment.fits == "weapon":
        return (
            isinstance(item, Weapon)
            and item.skill in (attachment.fits_skills or [item.skill])
            and (attachment.max_hands is None or item.hands <= attachment.max_hands)
        )
    return isinstance(item, Armour) and item.soak >= attachment.min_soak


def materials_for(book: Rulebook, item: Item) -> list[Attachment]:
    """What an item can be ordered in."""
    materials = (e for e in book.attachments.values() if e.only_when_made and not e.retired)
    return [e for e in materials if fits(e, item) and e.hard_points <= item.hard_points]


class Loadout:
    """The armour worn and the weapons wielded, from a file's `equipped` list."""

    def __init__(
        self, book: Rulebook, possessions: Mapping[str, Possession], ids: Iterable[object]
    ) -> None:
        self.free_hands = book.core.hands
        self.in_hand: list[str] = []
        self.worn: Possession | None = None
        self.equipped: dict[str, Possession] = {}
        self.problems: list[Finding] = []
        for id_ in dict.fromkeys(each if isinstance(each, str) else None for each in ids):
            if id_ is None or id_ not in possessions:
                name = "A value that is not text" if id_ is None else quoted(id_)
                self._report(Refusal(Code.UNKNOWN, f"{name} is equipped, but no item has that id."))
            elif refusal := self.refusal(possessions[id_]):
                self._report(refusal)
            else:
                self._equip(possessions[id_])

    def refusal(self, possession: Possession) -> Refusal | None:
        """Why a possession cannot be equipped along with what is equipped already."""
        item = possession.item
        if isinstance(item, Armour) and self.worn:
            message = f"You cannot wear {item.name} on top of {self.worn.item.name}."
            return Refusal(Code.OVER_LIMIT, message, "One suit at a time")
        if possession.hands > self.free_hands:
            hands, others = counted(possession.hands, "hand"), listed(self.in_hand, "or")
            needs = f"{possession.name} needs {hands}, and you have {self.free_hands} free"
            return Refusal(Code.OVER_LIMIT, f"{needs}: put away {others} first.", "Hands full")
        return None

    def _equip(self, possession: Possession) -> None:
        if isinstance(possession.item, Armour):
            self.worn = possession
        elif possession.hands:
            self.free_hands -= possession.hands
            self.in_hand.append(possession.name)
        if possession.equippable:
            self.equipped[possession.id] = possession

    def _report(self, refusal: Refusal) -> None:
        self.problems.append(Finding(None, refusal.code, refusal.message))
