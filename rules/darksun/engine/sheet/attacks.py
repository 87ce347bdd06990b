"""A sheet's attacks: each weapon swung or thrown, gear such as flasks, and bare hands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.items import Possession
from rules.darksun.engine.rulebook import CHARACTERISTICS, RANGES, Gear, Item, Ratings, Weapon
from rules.darksun.engine.sheet.active import Active, concerns_its_item, of_item, stat_parts
from rules.darksun.engine.sheet.pools import Modifier, Pool, modifiers_of
from rules.engine.explained import Part, Total

MELEE_DIFFICULTY = 2
DAMAGED = {"minor": "setback", "moderate": "difficulty"}  # the die that a damaged weapon adds


@dataclass(frozen=True)
class Attack:
    id: str  # the weapon's item id; "" for bare hands
    name: str
    pool: Pool
    damage: Total
    critical: Total | None
    critical_roll: Total
    range: str
    qualities: Ratings
    shortfalls: tuple[str, ...] = ()  # the weapon's minimums that are not met, such as "Brawn 3"
    thrown: bool = False  # the second attack of a melee weapon that can also be thrown
    fixed_difficulty: int | None = None
    bonuses: Sequence[Modifier] = ()  # damage bonuses
    two_handed: bool = False
    breakable: bool = False  # a character's weapon, which threat can damage
    spell: bool = False

    @property
    def ranged(self) -> bool:
        return self.range not in ("", RANGES[0])

    @property
    def difficulty(self) -> int:
        """The difficulty at the attack's shortest range. Each range band further adds a die."""
        return self.fixed_difficulty or (1 if self.ranged else MELEE_DIFFICULTY)


def damage_bonuses(
    actives: Iterable[Active], ratings: Mapping[str, int], skill: str
) -> list[Modifier]:
    bonuses = []
    for each in actives:
        if isinstance(each.effect, fx.Damage) and (not each.skills or skill in each.skills):
            times = ratings.get(each.effect.per_characteristic, 1)
            bonuses.append(Modifier.of(each, "damage", each.amount * times))
    return bonuses


@dataclass(frozen=True)
class Attacker:
    build: Build
    ratings: Mapping[str, int]
    pools: dict[str, Pool]
    actives: Sequence[Active]

    def attacks(self, possession: Possession) -> Iterator[Attack]:
        """A possession's attacks: its normal one, then a thrown one if it has that effect."""
        item, qualities = possession.item, possession.qualities(self.build.book)
        if isinstance(item, Weapon):
            reach = self._thrown_range(item.range) if "thrown" in item.tags else item.range
            yield self._attack(possession, possession.name, item.skill, reach, qualities)
            for active in of_item(self.build, possession, qualities):
                if isinstance(thrown := active.effect, fx.Thrown):
                    name, reach = f"{possession.name}, thrown", self._thrown_range(thrown.range)
                    both = qualities | thrown.qualities
                    attack = self._attack(possession, name, thrown.skill, reach, both)
                    yield replace(attack, thrown=True)
        elif isinstance(item, Gear) and (flask := item.attack):
            pools = [self.pools[slug] for slug in flask.skills]
            best = max(pools, key=lambda pool: (pool.ability + pool.proficiency, pool.proficiency))
            reach = self._thrown_range(flask.range) if flask.range else ""
            skill = best.skill.slug
            attack = self._attack(possession, possession.name, skill, reach, flask.qualities)
            yield replace(attack, fixed_difficulty=flask.difficulty)

    def unarmed(self) -> Attack:
        core = self.build.book.core
        fists = Weapon(
            slug="",
            name="Unarmed",
            price_bits=0,
            rarity=0,
            restricted=False,
            skill=core.unarmed_skill,
            damage=0,
            adds_brawn=True,
            critical=core.unarmed_critical,
            range="engaged",
            hands=0,
        )
        qualities: Ratings = {core.unarmed_quality: None} if core.unarmed_quality else {}
        return self._attack(Possession("", fists), fists.name, fists.skill, fists.range, qualities)

    def _attack(
        self, possession: Possession, name: str, skill: str, reach: str, qualities: Ratings
    ) -> Attack:
        item = possession.item
        effects = list(of_item(self.build, possession, qualities))
        own = [active for active in effects if concerns_its_item(active)]
        modifiers = [modifier for _, modifier in modifiers_of(own)]
        shortfalls = []
        for active in effects:
            if isinstance(active.effect, fx.Minimum):
                slug = active.effect.characteristic
                if (short := active.amount - self.ratings[slug]) > 0:
                    modifiers.append(Modifier(active.source, "difficulty", short))
                    shortfalls.append(f"{CHARACTERISTICS[slug]} {active.amount}")
        if die := DAMAGED.get(possession.damage):
            modifiers.append(Modifier(f"{possession.damage.title()} damage", die, 1))
        # A melee weapon keeps its damage when it is thrown.
        own_skill = item.skill if isinstance(item, Weapon) else skill
        bonuses = damage_bonuses((*self.actives, *own), self.ratings, own_skill)
        critical = None
        if isinstance(item, Weapon) and item.critical is not None:
            parts = [Part(item.name, item.critical), *possession.changes("critical")]
            critical = Total.of(parts).at_least(1)
        return Attack(
            id=possession.id,
            name=name,
            pool=self.pools[skill].plus(modifiers),
            damage=Total.of([*self._base_damage(item), *(each.part for each in bonuses)]),
            critical=critical,
            critical_roll=Total.of(stat_parts([*self.actives, *own], "critical-inflicted")),
            range=reach,
            qualities=qualities,
            shortfalls=tuple(shortfalls),
            bonuses=tuple(each for each in bonuses if not (each.as_strain and possession.id)),
            two_handed=isinstance(item, Weapon) and item.hands > 1,
            breakable=isinstance(item, Weapon) and bool(possession.id),
        )

    def _base_damage(self, item: Item) -> Iterator[Part]:
        if isinstance(item, Weapon):
            yield Part(item.name, item.damage)
            if item.adds_brawn:
                yield Part("Brawn", self.ratings["brawn"])
        elif isinstance(item, Gear) and item.attack:
            yield Part(item.name, item.attack.damage)

    def _thrown_range(self, listed: fx.Range) -> str:
        further = Total.of(stat_parts(self.actives, "thrown-range")).value
        return RANGES[max(0, min(RANGES.index(listed) + further, len(RANGES) - 1))]
