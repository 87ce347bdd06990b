"""The effects that bear on a character now, each with its source and size worked out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.darksun.engine import effects as fx
from rules.darksun.engine.build import Build
from rules.darksun.engine.items import Loadout, Possession
from rules.darksun.engine.rulebook import HasEffects, Ratings
from rules.engine.explained import Part


@dataclass(slots=True)
class Active:
    source: str
    effect: fx.Effect
    amount: int
    skills: tuple[str, ...]

    @property
    def part(self) -> Part:
        return Part(self.source, self.amount, self.effect.when)


def of_character(build: Build, loadout: Loadout) -> Iterator[Active]:
    """From race, talents, powers, equipped items, and each kind of carried gear once."""
    book = build.book
    for ability in build.race.abilities.values() if build.race else ():
        yield from _of(build, ability, picks=build.free_ranks.get(ability.slug, ()))
    for slug, rank in build.talents.items():
        yield from _of(build, book.talents[slug], rank, build.picks.get(slug, ()))
    for slug, cells in build.powers.items():
        for cell in cells:
            yield from _of(build, book.powers[slug].tree.cells[cell])
    if build.wild_talent:
        yield from _of(build, build.wild_talent)
    for possession in loadout.equipped.values():
        effects = of_item(build, possession, possession.qualities(book))
        yield from (active for active in effects if not concerns_its_item(active))
    carried = (each.item for each in build.possessions.values() if not each.equippable)
    for item in {item.slug: item for item in carried}.values():
        yield from _of(build, item)


def of_item(build: Build, possession: Possession, qualities: Ratings) -> Iterator[Active]:
    for source in (possession.item, *possession.attachments):
        yield from _of(build, source)
    for slug, rating in qualities.items():
        quality = build.book.qualities[slug]
        label = f"{possession.item.name} ({quality.name})"
        yield from _of(build, quality, rating or 1, label=label)


def stat_parts(actives: Sequence[Active], stat: fx.StatName) -> list[Part]:
    return [a.part for a in actives if isinstance(a.effect, fx.Stat) and a.effect.stat == stat]


def concerns_its_item(active: Active) -> bool:
    """True of an effect that touches only the attacks made with the item that has it."""
    match active.effect:
        case fx.OnChecks(checks="this-item") | fx.Stat(stat="critical-inflicted") | fx.Damage():
            return True
    return False


def _of(
    build: Build, source: HasEffects, rank: int = 1, picks: Sequence[str] = (), label: str = ""
) -> Iterator[Active]:
    for effect in source.effects:
        if effect.target != "self":
            continue
        skills = effect.skills if isinstance(effect, fx.OnSkills) else ()
        for pick in picks if fx.CHOSEN in (*skills, effect.per_skill_rank) else [""]:
            amount = effect.amount * (rank if effect.per_rank else 1)
            if scale := effect.per_skill_rank:
                amount *= build.ranks[pick if scale == fx.CHOSEN else scale]
            named = tuple(pick if slug == fx.CHOSEN else slug for slug in skills)
            yield Active(label or source.name, effect, amount, named)
