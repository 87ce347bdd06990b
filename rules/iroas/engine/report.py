"""A character file's verdict, with its sheet in the shape of the public format."""

from collections import Counter
from typing import Any

from rules.engine.catalog import with_retired
from rules.engine.explained import Total
from rules.engine.files import CharacterFile
from rules.engine.report import Report
from rules.iroas.engine.build import Build
from rules.iroas.engine.entries import replay
from rules.iroas.engine.rulebook import Rulebook
from rules.iroas.engine.sheet import Sheet


def check(book: Rulebook, file: CharacterFile) -> Report:
    run = replay(book, file.ledger)
    sheet = Sheet(run.build)
    return Report(run.problems, run.warnings + sheet.warnings, as_json(sheet), _outline(sheet))


def as_json(sheet: Sheet) -> dict[str, Any]:
    build = sheet.build
    return {
        "finished": build.finished,
        "lifepath": {step: chapter.option.slug for step, chapter in build.lifepath.items()},
        "attributes": _values(sheet.attributes),
        "skills": _values(sheet.skills),
        "parry": _values(sheet.parry),
        "dodge": sheet.dodge.value,
        "speed": sheet.speed.value,
        "health": sheet.health.value,
        "wealth": sheet.wealth.value,
        "ravdoi": {"total": build.points_total, "spent": build.points_spent},
    }


def concept(build: Build) -> str:
    """Who the character is in a few words, such as "Aspidan Infantry"."""
    if not build.nation:
        return "No nation yet"
    # The latest option that is limited to certain nations is the most telling, such as a tribe.
    options = (chapter.option for chapter in build.lifepath.values())
    national = [option.name for option in options if option.only_for]
    return " ".join([build.nation.people or build.nation.name, *national[-1:]])


def _values(totals: dict[str, Total]) -> dict[str, int]:
    return {slug: total.value for slug, total in totals.items()}


def _outline(sheet: Sheet) -> list[str]:
    build = sheet.build
    attributes = build.book.attributes
    return [
        f"{concept(build)}, {'finished' if build.finished else 'a draft'}",
        ", ".join(f"{each.name} {build.rating(slug)}" for slug, each in attributes.items()),
        f"Best Parry {sheet.best_parry.value}, Dodge {sheet.dodge.value},"
        f" Speed {sheet.speed.value}, Health {sheet.health.value}, Wealth {sheet.wealth.value}",
        f"{build.points_left} of {build.points_total} Ravdoi points left",
    ]


def numbers(sheet: Sheet) -> dict[str, object]:
    """Every number on a sheet, keyed by its display name, for comparing two sheets."""
    traits = sheet.book.traits
    totals = {traits[slug].name: total for slug, total in (sheet.attributes | sheet.skills).items()}
    totals |= {f"Parry with {traits[slug].name}": total for slug, total in sheet.parry.items()}
    totals |= {"Dodge": sheet.dodge, "Speed": sheet.speed, "Health": sheet.health}
    totals |= {"Wealth": sheet.wealth, "Ravdoi points": sheet.points}
    found: dict[str, object] = {name: total.value for name, total in totals.items()}
    for attack in sheet.attacks:
        hit, dice = attack.to_hit.bonus.value, attack.damage.dice.value
        found[f"Attack: {attack.weapon.name}"] = f"{hit:+} to hit, {dice}d6 damage"
    for held in sheet.build.ravdoi:
        boons = (f", {each.trait.name} +{each.amount}{each.unit}" for each in held.boons)
        found[held.ravdos.name] = f"level {held.level}{''.join(boons)}"
    return found | {f"Armor: {each.name}": each.rating for each in sheet.armors}


def whole_sheet(sheet: Sheet) -> dict[str, object]:
    """`numbers`, with everything else on the sheet that a change of release could alter."""
    book, build, found = sheet.book, sheet.build, numbers(sheet)
    for chapter in build.lifepath.values():
        option = chapter.option
        found[f"Life: {chapter.title}"] = with_retired(option, option.name, *chapter.picked)
    for attack in sheet.attacks:
        skill, rolls = book.skills[attack.weapon.skill or ""], (attack.to_hit, attack.damage)
        hit, damage = (f"{roll.dice.value}d6{roll.bonus.value:+}" for roll in rolls)
        found[f"Attack: {attack.weapon.name}"] = f"{skill.name}, {hit} to hit, {damage} damage"
    for ravdos, count in Counter(held.ravdos for held in build.ravdoi).items():
        found[ravdos.name] = with_retired(ravdos, f"×{count}", str(found[ravdos.name]))
    for item, count in Counter(build.gear).items():
        stats = (f"{name} {n}" for name in ("strength", "penalty") if (n := getattr(item, name)))
        house = book.house_items.get(item.house)
        wealth = f"Wealth {(house or item).wealth}"
        found[f"Item: {item.name}"] = with_retired(house, f"×{count}", wealth, *stats)
    return found
