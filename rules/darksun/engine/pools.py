"""Dice pools, with everything that is added to them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.darksun.engine import effects as fx
from rules.darksun.engine.active import Active
from rules.darksun.engine.build import Build
from rules.darksun.engine.rulebook import Skill

OVERLOADED = ("brawn", "agility")


@dataclass(slots=True)
class Modifier:
    """`what` is a die, a symbol, "rank", "upgrade-ability" or "upgrade-difficulty"."""

    source: str
    what: str
    amount: int
    when: str = ""


@dataclass(slots=True)
class Pool:
    skill: Skill
    rating: int
    rank: int
    career: bool
    modifiers: tuple[Modifier, ...] = ()

    @property
    def proficiency(self) -> int:
        return min(self.rating, self.rank)

    @property
    def ability(self) -> int:
        return abs(self.rating - self.rank)

    @property
    def always(self) -> list[Modifier]:
        return [modifier for modifier in self.modifiers if not modifier.when]

    @property
    def reminders(self) -> list[Modifier]:
        return [modifier for modifier in self.modifiers if modifier.when]

    def added(self, what: str) -> int:
        return sum(each.amount for each in self.always if each.what == what and each.amount > 0)

    def removed(self, what: str) -> int:
        return sum(-each.amount for each in self.always if each.what == what and each.amount < 0)

    def plus(self, modifiers: Iterable[Modifier]) -> "Pool":
        return replace(self, modifiers=(*self.modifiers, *modifiers))


def skill_pools(build: Build, actives: Iterable[Active], overload: int) -> dict[str, Pool]:
    skills = build.book.skills
    touching: dict[str, list[Modifier]] = {slug: [] for slug in skills}
    for active, modifier in modifiers_of(actives):
        for slug in _touched(active, skills):
            touching[slug].append(modifier)
    pools = {}
    for slug, skill in skills.items():
        if overload and skill.characteristic in OVERLOADED:
            touching[slug].append(Modifier("Overloaded", "setback", overload))
        rating, career = build.characteristics[skill.characteristic], slug in build.career_skills
        pools[slug] = Pool(skill, rating, build.ranks[slug], career, tuple(touching[slug]))
    return pools


def on_any_check(actives: Iterable[Active]) -> list[Modifier]:
    """Reminders that go with no one skill, and would only clutter all of them."""
    return [
        modifier
        for active, modifier in modifiers_of(actives)
        if modifier.when and isinstance(active.effect, fx.OnChecks) and active.effect.checks
    ]


def modifiers_of(actives: Iterable[Active]) -> Iterator[tuple[Active, Modifier]]:
    for active in actives:
        match effect := active.effect:
            case fx.Dice():
                what: str = effect.die
            case fx.Symbol():
                what = effect.symbol
            case fx.Upgrade():
                what = f"upgrade-{effect.side}"
            case fx.SkillRank() if effect.when:
                what = "rank"
            case _:
                continue
        if active.amount:
            yield active, Modifier(active.source, what, active.amount, effect.when)


def _touched(active: Active, skills: dict[str, Skill]) -> Iterable[str]:
    effect = active.effect
    if isinstance(effect, fx.OnChecks):
        if effect.checks == "all" and not effect.when:
            return skills
        if effect.characteristics:
            return [s.slug for s in skills.values() if s.characteristic in effect.characteristics]
    return active.skills
