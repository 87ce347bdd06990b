"""Dice pools, with everything that is added to them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from zlib import crc32

from rules.darksun.engine import effects as fx
from rules.darksun.engine.rulebook import Skill
from rules.darksun.engine.sheet.active import Active
from rules.engine.explained import Part

OVERLOADED = ("brawn", "agility")
ALL = 999  # removing this many dice removes them all


@dataclass(slots=True, unsafe_hash=True)
class Modifier:
    """`what` is a die, a symbol, "upgrade-ability", "upgrade-difficulty", "rank", "rating",
    "damage" or "strain". One with `when` is the player's to switch on.
    """

    source: str
    what: str
    amount: int
    when: str = ""
    slug: str = field(default="", repr=False)  # of its source
    strain: int = field(default=0, repr=False)  # the cost of each step
    steps: int = field(default=1, repr=False)  # ranks that are paid for one at a time
    for_initiative: bool = field(default=False, repr=False)  # an initiative roll switches it on
    destiny: bool = field(default=False, repr=False)  # it costs a Destiny Point
    reaches: bool = field(default=False, repr=False)  # each step is a range band more
    as_strain: bool = field(default=False, repr=False)  # the attack causes strain, not wounds

    @classmethod
    def of(cls, active: Active, what: str, amount: int) -> "Modifier":
        effect = active.effect
        reaches = isinstance(effect, fx.Upgrade) and effect.reaches
        stepped = (effect.strain or reaches) and effect.amount
        return cls(
            active.source,
            what,
            amount,
            effect.when,
            slug=active.slug,
            strain=effect.strain,
            steps=active.amount // effect.amount if stepped else 1,
            for_initiative=effect.for_initiative,
            destiny=effect.destiny,
            reaches=reaches,
            as_strain=isinstance(effect, fx.Damage) and effect.as_strain,
        )

    @property
    def key(self) -> str:
        """Its id in the dice page's URL. Adding a field to the repr would break saved links."""
        return f"{crc32(repr(self).encode()):08x}"

    @property
    def part(self) -> Part:
        return Part(self.source, self.amount, self.when)

    def by_step(self) -> Iterator["Modifier"]:
        """One modifier for each rank, so that a player who may pay 3 strain can also pay 1."""
        for step in range(1, self.steps + 1):
            one = replace(self, amount=self.amount // self.steps, steps=1)
            later = replace(one, when=f"{self.when} (rank {step})", for_initiative=False)
            yield one if step == 1 else later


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


def skill_pools(
    skills: dict[str, Skill],
    ratings: Mapping[str, int],
    ranks: Mapping[str, int],
    actives: Iterable[Active],
    career: Collection[str] = (),
    overload: int = 0,
) -> dict[str, Pool]:
    touching: dict[str, list[Modifier]] = {slug: [] for slug in skills}
    for active, modifier in modifiers_of(actives):
        for slug in _touched(active, skills):
            touching[slug].append(modifier)
    pools = {}
    for slug, skill in skills.items():
        if overload and skill.characteristic in OVERLOADED:
            touching[slug].append(Modifier("Overloaded", "setback", overload))
        rating, rank = ratings[skill.characteristic], ranks.get(slug, 0)
        pools[slug] = Pool(skill, rating, rank, slug in career, tuple(touching[slug]))
    return pools


def on_checks(actives: Iterable[Active], checks: str = "all") -> list[Modifier]:
    """The modifiers for a kind of check. For "all", only reminders: every pool has the rest."""
    return [
        modifier
        for active, modifier in modifiers_of(actives)
        if isinstance(active.effect, fx.OnChecks)
        and active.effect.checks == checks
        and (modifier.when or checks != "all")
    ]


def modifiers_of(actives: Iterable[Active]) -> Iterator[tuple[Active, Modifier]]:
    for active in actives:
        amount = active.amount
        match effect := active.effect:
            case fx.Dice():
                what: str = effect.die
                amount = -ALL if effect.remove_all else amount
            case fx.Symbol():
                what = effect.symbol
            case fx.Upgrade():
                what = f"upgrade-{effect.side}"
            case fx.SkillRank() if effect.when:
                what = "rank"
            case _:
                continue
        if amount:
            yield active, Modifier.of(active, what, amount)


def _touched(active: Active, skills: dict[str, Skill]) -> Iterable[str]:
    effect = active.effect
    if isinstance(effect, fx.OnChecks):
        if effect.checks == "all" and not effect.when:
            return skills
        if effect.checks == "non-combat":
            return [s.slug for s in skills.values() if s.group not in ("combat", "magic")]
        if effect.characteristics:
            return [s.slug for s in skills.values() if s.characteristic in effect.characteristics]
    return active.skills
