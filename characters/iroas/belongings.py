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


def _ravdos_facts(held: HeldRavdos) -> tuple[Fact, ...]:
    boons = (Fact(f"{b.trait.name} +{b.amount}{b.unit}", "boon") for b in held.boons)
    return (Fact(f"Level {held.level}", "ravdoi"), *boons)


def belongings(sheet: Sheet) -> list[Belonging]:
    """Ravdoi, then gear, each in the order taken."""
    book, build = sheet.book, sheet.build
    ravdoi = [
        Belonging(
            held.ravdos.name,
            _ravdos_facts(held),
            described(book, held.ravdos).text,
            retired=held.ravdos.retired,
        )
        for held in build.ravdoi
    ]
    gear = [
        Belonging(
            e.name,
            item_facts(book, e),
            e.text,
            bool(e.house),
            strength_warning(sheet, e),
            bool(e.house) and book.house_items[e.house].retired,
        )
        for e in build.gear
    ]
    return [*ravdoi, *gear]
