"""What a skill is no use without: a first rank, a casting talent, a power or a weapon."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rules.darksun.engine.advisor import paths, weapons
from rules.darksun.engine.advisor.goals import POWER, TALENT, Goal
from rules.darksun.engine.advisor.interests import casts_with
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.entries.base import XpPurchase
from rules.darksun.engine.creation.entries.training import BuySkill
from rules.darksun.engine.rulebook import Power, Rulebook, Talent
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.trees import BASE
from rules.engine.advice import Barred
from rules.engine.catalog import offered
from rules.engine.entries import judge


@lru_cache(maxsize=256)
def casting_talents(book: Rulebook, skill: str) -> list[Talent]:
    return [talent for talent in book.talents.values() if skill in casts_with(talent)]


@lru_cache(maxsize=256)
def _first_powers(book: Rulebook, skill: str) -> list[Power]:
    """Cheapest first. Those with a warning are a last resort."""
    powers = [each for each in offered(book.powers).values() if each.requires_skill == skill]
    return sorted([each for each in powers if not each.warning] or powers, key=lambda e: e.cost)


def talents_wanted(build: Build, skill: str) -> list[Goal]:
    """The talents that would let the character cast with a skill, unless one is owned."""
    talents = casting_talents(build.book, skill)
    if any(build.talents[each.slug] for each in talents):
        return []
    return [Goal(TALENT, each.slug, "1") for each in talents]


def powers_wanted(build: Build, skill: str) -> list[Goal]:
    """The powers that use a skill, unless one is owned."""
    if any(build.book.powers[slug].requires_skill == skill for slug in build.powers):
        return []
    return [Goal(POWER, each.slug, BASE) for each in _first_powers(build.book, skill)]


def buy(trial: Build, aims: Sequence[str], barred: Barred) -> list[XpPurchase]:
    """Make, in `trial`, the cheapest purchases that the aims need, as far as the XP goes."""
    bought = []

    def take(entry: XpPurchase) -> None:
        if not (offer := judge(trial, entry)).refusal:
            entry.apply(trial, offer.price)
            bought.append(entry)

    def reach(goals: list[Goal]) -> None:
        if (
            goals
            and (path := paths.at_list_prices(trial, goals, barred)).cost <= trial.xp_available
        ):
            for leg in path.legs:
                take(leg.entry)

    # Talents come first, since a new specialisation makes the ranks cheaper.
    for aim in aims:
        reach(talents_wanted(trial, aim))
    for aim in aims:
        if not trial.ranks[aim]:
            take(BuySkill(skill=aim))
        reach(powers_wanted(trial, aim))
    return bought


def training_lacked(build: Build, aims: Sequence[str]) -> Iterator[str]:
    for aim in aims:
        name = build.book.skills[aim].name
        if not build.ranks[aim]:
            yield f"a rank in {name}"
        if talents_wanted(build, aim):
            yield f"the talent {casting_talents(build.book, aim)[0].name}"
        if powers_wanted(build, aim):
            yield f"a power for {name}"


def lacked(build: Build, aims: Sequence[str]) -> tuple[str, ...]:
    """In words, all that the character still needs in order to use the skills aimed at."""
    book, lacking = build.book, list(training_lacked(build, aims))
    if fighting := [book.skills[aim] for aim in aims if book.skills[aim].group == "combat"]:
        armed = {book.core.unarmed_skill, *(each.skill for each in weapons.usable(Sheet(build)))}
        lacking += [f"a weapon for {each.name}" for each in fighting if each.slug not in armed]
    return tuple(lacking)
