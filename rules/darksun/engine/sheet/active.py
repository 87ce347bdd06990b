"""The effects that apply to a character now, each with its source and amount worked out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.items import Loadout, Possession
from rules.darksun.engine.rulebook import HasEffects, Ratings, Rulebook
from rules.darksun.engine.sheet.lasting import Lasting, effect_of
from rules.darksun.engine.sheet.status import Status
from rules.engine.explained import Part, Total


@dataclass(slots=True)
class Active:
    source: str
    effect: fx.Effect
    amount: int
    skills: tuple[str, ...]
    picks: Sequence[str] = ()
    slug: str = ""  # the slug of the source
    from_harm: bool = False  # the source is an injury or a condition

    @property
    def part(self) -> Part:
        return Part(self.source, self.amount, self.effect.when)


def of_character(build: Build, loadout: Loadout, status: Status) -> Iterator[Active]:
    """The effects of race, talents, powers, equipment, carried gear (once a kind) and harm."""
    book, ranks = build.book, build.ranks
    for source, rank, picks in gifts(build):
        yield from of_source(source, ranks, rank, picks)
    for cell in build.power_cells():
        for active in of_source(cell, ranks):
            if cell.slug in status.committed or not active.effect.committed:
                yield active
    for possession in loadout.equipped.values():
        if possession.usable:
            effects = of_item(build, possession, possession.qualities(book))
            yield from (active for active in effects if not concerns_its_item(active))
    held = (each for each in build.possessions.values() if each.id not in status.set_down)
    carried = (each.item for each in held if each.usable and not each.equippable)
    for item in {item.slug: item for item in carried}.values():
        yield from of_source(item, ranks)
    yield from of_status(book, ranks, status)


def of_status(book: Rulebook, ranks: Mapping[str, int], status: Status) -> Iterator[Active]:
    """The effects of conditions, injuries and whatever lasts, on a character or a foe."""
    for active in _of_harm(book, ranks, status):
        active.from_harm = True
        yield active
    yield from of_lasting(status.lasting)


def of_lasting(some: Iterable[Lasting]) -> Iterator[Active]:
    for lasting in some:
        if effect := effect_of(lasting):
            yield Active(lasting["source"], effect, lasting["amount"], ())


def _of_harm(book: Rulebook, ranks: Mapping[str, int], status: Status) -> Iterator[Active]:
    for slug in status.all_conditions(book):
        yield from of_source(book.conditions[slug], ranks)
    for slug, characteristic in status.injuries:
        injury = book.critical_injuries[slug]
        effects = of_source(injury, ranks, picks=[characteristic])
        yield from (active for active in effects if injury.lasting or active.effect.when)


def gifts(build: Build) -> Iterator[tuple[HasEffects, int, Sequence[str]]]:
    """Race abilities, talents and the wild talent, each with its ranks and picks."""
    for ability in build.race.abilities.values() if build.race else ():
        yield ability, 1, build.free_ranks.get(ability.slug, ())
    for slug, rank in build.talents.items():
        yield build.book.talents[slug], rank, build.picks.get(slug, ())
    if build.wild_talent:
        yield build.wild_talent, 1, ()


def of_item(build: Build, possession: Possession, qualities: Ratings) -> Iterator[Active]:
    for source in (possession.item, *possession.attachments):
        yield from of_source(source, build.ranks)
    yield from of_qualities(build.book, possession.item.name, qualities, build.ranks)


def of_qualities(
    book: Rulebook, name: str, qualities: Ratings, ranks: Mapping[str, int]
) -> Iterator[Active]:
    for slug, rating in qualities.items():
        quality = book.qualities[slug]
        yield from of_source(quality, ranks, rating or 1, label=f"{name} ({quality.name})")


def stat_parts(actives: Sequence[Active], stat: fx.StatName) -> list[Part]:
    return [a.part for a in actives if isinstance(a.effect, fx.Stat) and a.effect.stat == stat]


def concerns_its_item(active: Active) -> bool:
    """Whether an item's effect applies only to attacks made with that item."""
    match active.effect:
        case fx.OnChecks(checks="this-item") | fx.Stat(stat="critical-inflicted") | fx.Damage():
            return True
    return False


def of_source(
    source: HasEffects,
    ranks: Mapping[str, int],
    rank: int = 1,
    picks: Sequence[str] = (),
    label: str = "",
) -> Iterator[Active]:
    for effect in source.effects:
        if effect.target != "self":
            continue
        skills = effect.skills if isinstance(effect, fx.OnSkills) else ()
        for pick in picks if fx.CHOSEN in (*skills, effect.per_skill_rank) else [""]:
            amount = effect.amount * (rank if effect.per_rank else 1)
            if scale := effect.per_skill_rank:
                amount *= ranks.get(pick if scale == fx.CHOSEN else scale, 0)
            named = tuple(pick if slug == fx.CHOSEN else slug for slug in skills)
            yield Active(label or source.name, effect, amount, named, picks, source.slug)


def temporary_changes(actives: Iterable[Active], characteristic: str) -> list[Part]:
    """Changes to a characteristic from injuries, conditions, committed dice or a situation."""
    parts = []
    for each in actives:
        if isinstance(effect := each.effect, fx.RaiseCharacteristic):
            slugs = each.picks if effect.characteristic == fx.CHOSEN else [effect.characteristic]
            if characteristic in slugs and (effect.when or effect.committed or each.from_harm):
                parts.append(each.part)
    return parts


def defense(actives: Iterable[Active], against: str, own: Iterable[Part]) -> Total:
    """The best of what provides defense, `own` among them, and all that increases it."""
    providers, others = list(own), []
    for each in actives:
        if isinstance(each.effect, fx.Defense) and against in each.effect.against:
            if each.effect.mode == "increase":
                others.append(each.part)
            elif each.effect.when:
                source = f"{each.source}, instead of armour"
                others.append(Part(source, each.amount, each.effect.when))
            else:
                providers.append(each.part)
    best = sorted(providers, key=lambda part: -part.amount)[:1]
    return Total.of([*best, *others]).at_least(0)
