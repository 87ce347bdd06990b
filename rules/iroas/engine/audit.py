"""Faults that would make a catalog unsafe to publish."""

from collections.abc import Iterator

from rules.iroas.engine import rulebook as named
from rules.iroas.engine.rulebook import Rulebook

NEEDED = {
    "attribute": (named.STRENGTH, named.DEXTERITY, named.STAMINA),
    "modifier": (named.DEFENSE, named.SPEED, named.HEALTH, named.WEALTH, named.RAVDOI),
}
AFTER_THE_LIFEPATH = ("calculation", "gear", "review")


def faults(book: Rulebook) -> Iterator[str]:
    if len(book.core_rules) != 1:
        yield "There must be exactly one set of core rules."
    for kind, slugs in NEEDED.items():
        for slug in slugs:
            if slug not in book.traits or book.traits[slug].kind != kind:
                yield f"The formulas need the {kind} {slug!r}."
    nations = next(iter(book.options_at.values()), {})
    if not nations or not book.skills:
        yield "There must be a nation, and a skill."
    for slug, step in book.steps.items():
        if slug in AFTER_THE_LIFEPATH:
            yield f"The slug {slug!r} belongs to a step that follows the lifepath."
        for nation in nations.values():
            if not any(option.open_to(nation.slug) for option in book.options_at[slug].values()):
                yield f"{nation.name} has no option at the {step.name} step."
    for option in book.options.values():
        if not all(book.pickable[pick] for pick in option.picks):
            yield f"{option.name} has a pick with nothing to pick."
    for item in book.house_items.values():
        if item.kind == "weapon" and item.skill not in book.martial_skills:
            yield f"{item.name} is a weapon, and needs a martial skill."
