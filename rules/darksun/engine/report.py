"""A character file's verdict, with its sheet in the shape of the public format."""

from typing import Any

from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.money import coins
from rules.darksun.engine.rulebook import CHARACTERISTICS, Ratings, Rulebook, Weapon
from rules.darksun.engine.sheet import Sheet
from rules.engine.files import CharacterFile
from rules.engine.problems import Code, Finding, listed
from rules.engine.report import Report


def check(book: Rulebook, file: CharacterFile) -> Report:
    run = replay(book, file.ledger)
    equipped = file.extras.get("equipped")
    sheet = Sheet(run.build, equipped if isinstance(equipped, list) else ())
    problems = run.problems + sheet.loadout.problems
    if not isinstance(equipped, list | None):
        problems.append(Finding(None, Code.BAD_CHOICE, "'equipped' should be a list of item ids."))
    return Report(problems, run.warnings + sheet.warnings, as_json(sheet), _outline(sheet))


def as_json(sheet: Sheet) -> dict[str, Any]:
    build = sheet.build
    attacks = sheet.own_attacks
    weapons = [attacks[p.id] for p in build.possessions.values() if isinstance(p.item, Weapon)]
    return {
        "finished": build.finished,
        "race": build.race.slug if build.race else None,
        "specialisations": build.specialisations,
        "xp": {"total": build.xp_total, "spent": build.xp_spent, "available": build.xp_available},
        "characteristics": {slug: total.value for slug, total in sheet.characteristics.items()},
        "wound_threshold": sheet.wound_threshold.value,
        "strain_threshold": sheet.strain_threshold.value,
        "soak": sheet.soak.value,
        "melee_defense": sheet.melee_defense.value,
        "ranged_defense": sheet.ranged_defense.value,
        "encumbrance": sheet.encumbrance.value,
        "encumbrance_threshold": sheet.encumbrance_threshold.value,
        "money_bits": build.bits,
        "talents": dict(build.talents),
        "powers": build.powers,
        "weapons": {
            attack.id: {
                "damage": attack.damage.value,
                "critical": attack.critical.value if attack.critical else None,
                "qualities": attack.qualities,
            }
            for attack in weapons
        },
        "skills": {
            slug: {
                "rank": pool.rank,
                "career": pool.career,
                "proficiency": pool.proficiency,
                "ability": pool.ability,
                "boost": pool.added("boost"),
                "setback": pool.added("setback"),
                "remove_setback": pool.removed("setback"),
            }
            for slug, pool in sheet.pools.items()
        },
    }


def concept(sheet: Sheet) -> str:
    """Who the character is in a few words, such as "Mul Gladiator and Thug"."""
    build = sheet.build
    trades = listed(sheet.book.specialisations[slug].name for slug in build.specialisations)
    return f"{build.race.name} {trades}".strip() if build.race else "No race yet"


def _outline(sheet: Sheet) -> list[str]:
    build = sheet.build
    ratings = (f"{name} {build.characteristics[slug]}" for slug, name in CHARACTERISTICS.items())
    return [
        f"{concept(sheet)}, {'finished' if build.finished else 'a draft'}",
        ", ".join(ratings),
        f"Wounds {sheet.wound_threshold.value}, strain {sheet.strain_threshold.value},"
        f" soak {sheet.soak.value}, defense {sheet.melee_defense.value} melee"
        f" and {sheet.ranged_defense.value} ranged,"
        f" encumbrance {sheet.encumbrance.value} of {sheet.encumbrance_threshold.value}",
        f"{build.xp_available} of {build.xp_total} XP left, {coins(build.bits)}",
    ]


def quality_words(qualities: Ratings) -> list[str]:
    return [f"{slug} {rating}" if rating else slug for slug, rating in qualities.items()]


def numbers(sheet: Sheet) -> dict[str, object]:
    """Every number on a sheet, keyed by its display name, for comparing two sheets."""
    totals = {CHARACTERISTICS[slug]: total for slug, total in sheet.characteristics.items()} | {
        "Wound threshold": sheet.wound_threshold,
        "Strain threshold": sheet.strain_threshold,
        "Soak": sheet.soak,
        "Melee defense": sheet.melee_defense,
        "Ranged defense": sheet.ranged_defense,
        "Encumbrance": sheet.encumbrance,
        "Encumbrance threshold": sheet.encumbrance_threshold,
    }
    found: dict[str, object] = {name: total.value for name, total in totals.items()}
    found |= {"XP left": sheet.build.xp_available, "Money": coins(sheet.build.bits)}
    for pool in sheet.pools.values():
        extras = "".join(f", {each.amount:+} {each.what.replace('-', ' ')}" for each in pool.always)
        found[pool.skill.name] = f"rank {pool.rank}{extras}"
    for attack in sheet.attacks:
        critical = f", critical {attack.critical.value}" if attack.critical else ""
        qualities = "".join(f", {each}" for each in quality_words(attack.qualities))
        reach = f", {attack.range} range" if attack.ranged else ""
        words = f"damage {attack.damage.value}{critical}{reach}{qualities}"
        found[f"Attack: {attack.name}"] = words
    for held in sheet.build.possessions.values():
        if held.uses > 1:
            found[f"Uses of {held.name}"] = held.uses
    return found
