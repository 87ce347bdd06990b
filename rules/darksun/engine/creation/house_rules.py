"""A party's house rules in Dark Sun: what can be barred, and extra starting XP and money."""

from collections import Counter
from collections.abc import Mapping

from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.story import Award, Money
from rules.darksun.engine.money import coins
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.catalog import Named
from rules.engine.draft import stamped
from rules.engine.entries import Raw
from rules.engine.house_rules import HouseRules
from rules.engine.party_entries import HOUSE


def barrable(book: Rulebook) -> dict[str, Mapping[str, Named]]:
    groups: dict[str, tuple[str, Mapping[str, Named]]] = {
        "Races": ("race", book.races),
        "Specialisations": ("specialisation", book.specialisations),
        "Weapons": ("item", book.weapons),
        "Armour": ("item", book.armour),
        "Gear": ("item", book.gear),
        "Mounts": ("item", book.mounts),
        "Attachments": ("attachment", book.attachments),
    }
    return {
        heading: {f"{kind}:{slug}": each for slug, each in table.items()}
        for heading, (kind, table) in groups.items()
    }


def content(draft: DarkSunDraft) -> Counter[str]:
    build = draft.build
    had = Counter([f"race:{build.race.slug}"] if build.race else [])
    had.update(f"specialisation:{slug}" for slug in build.specialisations)
    for held in build.possessions.values():
        had[f"item:{held.item.slug}"] += held.quantity
        had.update(f"attachment:{each.slug}" for each in held.attachments)
    return had


def housed(draft: DarkSunDraft, rules: HouseRules) -> DarkSunDraft:
    """XP and money are separate entries, so that overspending one does not hold up the other."""
    if draft.finished or not draft.build.career:
        return draft
    draft = _allowing(draft, Award(xp=rules.extra_xp).raw(), "xp")
    return _allowing(draft, Money(bits=_extra_bits(draft.book, rules)).raw(), "bits")


def differences(draft: DarkSunDraft, rules: HouseRules) -> list[str]:
    """Where a character began with other XP or money than the party gives."""
    if not draft.build.career:
        return []
    entries = [line.entry for line in draft.lines[: draft.end_of_creation]]
    xp = sum(each.xp for each in entries if isinstance(each, Award))
    bits = sum(each.bits for each in entries if isinstance(each, Money))
    due, usual, found = _extra_bits(draft.book, rules), draft.book.core.starting_bits, []
    if xp != rules.extra_xp:
        found.append(f"It starts with {xp} extra XP, where the party gives {rules.extra_xp}.")
    if bits != due:
        had, gives = coins(usual + bits), coins(usual + due)
        found.append(f"It starts with {had}, where the party gives {gives}.")
    given = [sum(e.get(key, 0) for e in draft.ledger if e.get(HOUSE)) for key in ("xp", "bits")]
    if not draft.finished and given != [rules.extra_xp, due]:
        found.append("It has spent more than that leaves. Undo some, and the rule will apply.")
    return found


def _allowing(draft: DarkSunDraft, wanted: Raw, key: str) -> DarkSunDraft:
    """The draft with this as its house rule's entry, unless that would lose it a purchase."""
    have = [raw for raw in draft.ledger if raw.get(HOUSE) and key in raw]
    if sum(raw[key] for raw in have) == wanted[key]:
        return draft
    new = [stamped(wanted | {"note": "House rule", HOUSE: True})] if wanted[key] else []
    revision = draft.settle([*new, *(raw for raw in draft.ledger if raw not in have)])
    return draft if revision.lost else revision.draft


def _extra_bits(book: Rulebook, rules: HouseRules) -> int:
    return 0 if rules.starting_money is None else rules.starting_money - book.core.starting_bits
