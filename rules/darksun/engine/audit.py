"""Faults that would make a catalog unsafe to publish."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

from rules.darksun.engine import effects as fx
from rules.darksun.engine.rulebook import (
    CHARACTERISTICS,
    CriticalInjury,
    HasChoice,
    HasEffects,
    Rulebook,
)
from rules.darksun.engine.trees import BASE, Tree


def faults(book: Rulebook) -> Iterator[str]:
    if len(book.core_rules) != 1:
        yield "There must be exactly one set of core rules."
    for slug, times in Counter([*book.weapons, *book.armour, *book.gear, *book.mounts]).items():
        if times > 1:
            yield f"More than one item has the slug {slug!r}."
    for specialisation in book.specialisations.values():
        tree = specialisation.tree
        first_row = [key for key, cell in tree.cells.items() if cell.row == 1]
        yield from _tree_faults(specialisation.name, tree, first_row)
    for power in book.powers.values():
        yield from _tree_faults(power.name, power.tree, [BASE])
    for source in _sources(book):
        for slug, table in _references(book, source):
            if slug and slug not in table:
                yield f"{source.name} has an effect that names {slug!r}, which does not exist."
    for gear in book.gear.values():
        if attack := gear.attack:
            known = {*attack.skills} <= {*book.skills} and {*attack.qualities} <= {*book.qualities}
            if not (known and attack.skills):
                yield f"The attack of {gear.name} needs skills and qualities that exist."
    for spell in book.spells.values():
        for added in spell.additional_effects.values():
            named: list[tuple[str, Container[str]]]
            named = [(slug, spell.additional_effects) for slug in added.excludes]
            named += [(slug, book.qualities) for slug in added.qualities]
            named += [(slug, book.skills) for slug in added.qualities.values() if slug]
            yield from _dangling(f"{spell.name}: {added.name}", named)
    for adversary in book.adversaries.values():
        slugs = (s for attack in adversary.attacks for s in (*attack.qualities, *attack.empowered))
        yield from _dangling(adversary.name, ((slug, book.qualities) for slug in slugs))
    for mount in book.mounts.values():
        yield from _dangling(mount.name, [(mount.stat_block, book.adversaries)])


def _dangling(name: str, named: Iterable[tuple[str, Container[str]]]) -> Iterator[str]:
    for slug, table in named:
        if slug and slug not in table:
            yield f"{name} names {slug!r}, which does not exist."


def _tree_faults(name: str, tree: Tree[Any], roots: list[str]) -> Iterator[str]:
    for key, cell in tree.cells.items():
        for link in cell.links:
            if link not in tree.cells or not cell.touches(tree.cells[link]):
                yield f"{name}: cell {key} is linked to {link}, which is not beside it."
    reached = list(roots)
    for key in reached:
        reached += [other for other in tree.neighbours[key] if other not in reached]
    for key in tree.cells:
        if key not in reached:
            yield f"{name}: cell {key} cannot be reached."


def _sources(book: Rulebook) -> Iterator[HasEffects]:
    for table in (book.talents, book.wild_talents, book.qualities, book.items, book.attachments):
        yield from table.values()
    for harms in (book.critical_injuries, book.conditions, book.play_rules):
        yield from harms.values()
    for race in book.races.values():
        yield from race.abilities.values()
    for adversary in book.adversaries.values():
        yield from adversary.abilities.values()
    for power in book.powers.values():
        yield from power.tree.cells.values()


def _references(book: Rulebook, source: HasEffects) -> Iterator[tuple[str, Iterable[str]]]:
    """Each slug that a source's effects name, with the slugs that would do in its place."""

    def pickable(kind: str, table: Mapping[str, object]) -> list[str]:
        asks = isinstance(source, HasChoice) and source.choice_type == kind
        asks |= isinstance(source, CriticalInjury) and kind == "characteristic"
        return [*table, fx.CHOSEN] if asks else [*table]

    skills = pickable("skill", book.skills)
    for effect in source.effects:
        yield effect.per_skill_rank, skills
        match effect:
            case fx.OnSkills():
                yield from ((slug, skills) for slug in effect.skills)
            case fx.RaiseCharacteristic():
                yield effect.characteristic, pickable("characteristic", CHARACTERISTICS)
            case fx.FreePower():
                yield effect.power, pickable("power", book.powers)
            case fx.TalentRank():
                yield effect.talent, book.talents
            case fx.ChangeQuality():
                named = (effect.quality, effect.if_has, effect.unless_has)
                yield from ((slug, book.qualities) for slug in named)
            case fx.Thrown():
                yield effect.skill, book.skills
                yield from ((slug, book.qualities) for slug in effect.qualities)
