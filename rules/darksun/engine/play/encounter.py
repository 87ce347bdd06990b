"""What lasts an encounter or a session: limited uses, committed dice, and recovery."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from rules.darksun.engine import dice
from rules.darksun.engine import effects as fx
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import Result
from rules.darksun.engine.rulebook import HasEffects, PowerCell
from rules.darksun.engine.sheet import Sheet, active
from rules.darksun.engine.sheet.pools import on_checks
from rules.engine.problems import Code, Refusal


class Recovery(NamedTuple):
    check: Check
    when: str


def recoveries(sheet: Sheet) -> dict[str, Recovery]:
    """The ways to shed strain after an encounter, by skill, the likeliest to help first."""
    skills = dict.fromkeys(sheet.book.core.recovery_skills, "")
    for each in sheet.actives:
        if isinstance(each.effect, fx.RecoverWith):
            skills = dict.fromkeys(each.skills, each.effect.when) | skills
    extra = on_checks(sheet.actives, "recovery")
    ways = {}
    for slug, when in skills.items():
        pool = sheet.pools[slug].plus(extra)
        ways[slug] = Recovery(Check(f"Recovery with {pool.skill.name}", pool, 0), when)

    def worth(slug: str) -> tuple[bool, Fraction]:
        return not ways[slug].when, dice.spread_of(ways[slug].check.hand, "success").mean()

    return {slug: ways[slug] for slug in sorted(ways, key=worth, reverse=True)}


def strain_shed(recovery: Result) -> int:
    return max(0, recovery.count("success")) + recovery.count("light")


def committable(sheet: Sheet) -> dict[str, PowerCell]:
    return {cell.slug: cell for cell in sheet.build.power_cells() if cell.commits}


def commit_refusal(sheet: Sheet, cell: PowerCell) -> Refusal | None:
    if cell.slug in sheet.status.committed or cell.commits <= sheet.psionic_dice:
        return None
    message = (
        f"{cell.name} takes {cell.commits} psionic dice, and you have {sheet.psionic_dice} free."
    )
    return Refusal(Code.CANNOT_AFFORD, message, "Too few dice")


class Limit(NamedTuple):
    """Something that can be done only so often."""

    source: HasEffects
    uses: int
    per: str
    strain: int  # that each use costs


def limits(sheet: Sheet) -> dict[str, Limit]:
    return {
        source.slug: Limit(source, each.amount, each.effect.per, each.effect.strain)
        for source, rank, _ in active.gifts(sheet.build)
        for each in active.of_source(source, sheet.ranks, rank)
        if isinstance(each.effect, fx.Limit)
    }


def used_up(sheet: Sheet, used: Mapping[str, int]) -> set[str]:
    return {slug for slug, limit in limits(sheet).items() if used.get(slug, 0) >= limit.uses}
