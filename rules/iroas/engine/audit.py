"""Faults that would make a catalog unsafe to publish."""

from collections.abc import Iterator

from rules.engine.catalog import Fault, offered
from rules.iroas.engine import rulebook as named
from rules.iroas.engine.rulebook import Rulebook

NEEDED = {
    "attribute": (named.STRENGTH, named.DEXTERITY, named.STAMINA),
    "modifier": (named.DEFENSE, named.SPEED, named.HEALTH, named.WEALTH, named.RAVDOI),
}
AFTER_THE_LIFEPATH = ("calculation", "gear", "review")


def faults(book: Rulebook) -> Iterator[Fault]:
    if len(book.core_rules) != 1:
        yield Fault("There must be exactly one set of core rules.", "core_rules")
    for kind, slugs in NEEDED.items():
        for slug in slugs:
            if slug not in book.traits or book.traits[slug].kind != kind:
                yield Fault(f"The formulas need the {kind} {slug!r}.", "traits", slug)
    nations = offered(next(iter(book.options_at.values()), {}))
    if not nations or not book.skills:
        yield Fault("There must be a nation, and a skill.", "options")
    for slug, step in book.steps.items():
        if slug in AFTER_THE_LIFEPATH:
            message = f"The slug {slug!r} belongs to a step that follows the lifepath."
            yield Fault(message, "steps", slug)
        options = offered(book.options_at[slug]).values()
        for nation in nations.values():
            if not any(option.open_to(nation.slug) for option in options):
                message = f"{nation.name} has no option at the {step.name} step."
                yield Fault(message, "options", nation.slug)
    for slug, option in book.options.items():
        if not all(book.pickable[pick] for pick in option.picks):
            yield Fault(f"{option.name} has a pick with nothing to pick.", "options", slug)
    for slug, item in book.house_items.items():
        if item.kind == "weapon" and item.skill not in book.martial_skills:
            yield Fault(f"{item.name} is a weapon, and needs a martial skill.", "house_items", slug)
