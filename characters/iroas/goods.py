"""Ravdoi and gear as the shop and the sheet describe them."""

from characters.builders import Context
from characters.wares import Fact
from rules.iroas.engine.build import HeldRavdos, Item
from rules.iroas.engine.rulebook import HouseItem, Ravdos, Rulebook
from rules.iroas.engine.sheet import Sheet


def item_facts(book: Rulebook, item: Item | HouseItem) -> tuple[Fact, ...]:
    facts = [Fact(f"Wealth {item.wealth}", "wealth")]
    if item.kind == "weapon" and item.skill:
        facts += [
            Fact(book.traits[item.skill].name, f"trait-{item.skill}"),
            Fact(f"Accuracy {signed(item.accuracy)}", "to-hit"),
            Fact(f"Damage {item.damage}d6", "damage"),
        ]
    if item.kind == "armor":
        facts += [Fact(f"Armor {item.rating}", "armor"), Fact(f"Penalty {item.penalty}", "penalty")]
    if item.strength:
        facts.append(Fact(f"Strength {item.strength}", "least-strength"))
    return tuple(facts)


def strength_warning(sheet: Sheet, item: Item | HouseItem) -> str:
    return f"Too heavy: needs Strength {item.strength}" if sheet.too_heavy(item.strength) else ""


def ravdos_facts(held: HeldRavdos) -> tuple[Fact, ...]:
    boons = (Fact(f"{b.trait.name} +{b.amount}{b.unit}", "boon") for b in held.boons)
    return (Fact(f"Level {held.level}", "ravdoi"), *boons)


def ravdos_text(book: Rulebook, ravdos: Ravdos) -> str:
    """The book gives some a name and nothing more, so their level has to speak for them."""
    meaning = dict(enumerate(book.core.level_meanings, 1)).get(ravdos.level or 0, "")
    return ravdos.text or f"{meaning} The book gives only its name: agree the rest with your GM."


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def belongings(sheet: Sheet) -> list[Context]:
    """Ravdoi, then gear, each in the order taken."""
    book, build = sheet.book, sheet.build
    ravdoi = [
        {
            "name": held.ravdos.name,
            "facts": ravdos_facts(held),
            "text": ravdos_text(book, held.ravdos),
        }
        for held in build.ravdoi
    ]
    gear = [
        {
            "name": item.name,
            "facts": item_facts(book, item),
            "text": item.text,
            "house": item.house,
            "warning": strength_warning(sheet, item),
        }
        for item in build.gear
    ]
    return [*ravdoi, *gear]
