"""Ravdoi and gear as their owner's pages describe them."""

from typing import NamedTuple

from rules.engine.wording import Fact
from rules.iroas.engine.build import HeldRavdos, Item
from rules.iroas.engine.rulebook import HouseItem
from rules.iroas.engine.sheet import Sheet
from rules.iroas.facts import described, item_facts


class Belonging(NamedTuple):
    name: str
    facts: tuple[Fact, ...]
    text: str
    house: bool = False
    warning: str = ""
    retired: bool = False


def strength_warning(sheet: Sheet, item: Item | HouseItem) -> str:
    return f"Too heavy: needs Strength {item.strength}" if sheet.too_heavy(item.strength) else ""


def _ravdos(sheet: Sheet, held: HeldRavdos) -> Belonging:
    boons = (Fact(f"{b.trait.name} +{b.amount}{b.unit}", "boon") for b in held.boons)
    facts, ravdos = (Fact(f"Level {held.level}", "ravdoi"), *boons), held.ravdos
    return Belonging(ravdos.name, facts, described(sheet.book, ravdos).text, retired=ravdos.retired)


def _item(sheet: Sheet, item: Item) -> Belonging:
    facts, warning = item_facts(sheet.book, item), strength_warning(sheet, item)
    retired = bool(item.house) and sheet.book.house_items[item.house].retired
    return Belonging(item.name, facts, item.text, bool(item.house), warning, retired)


def belongings(sheet: Sheet) -> list[Belonging]:
    """Ravdoi, then gear, each in the order taken."""
    ravdoi = [_ravdos(sheet, held) for held in sheet.build.ravdoi]
    return ravdoi + [_item(sheet, item) for item in sheet.build.gear]
