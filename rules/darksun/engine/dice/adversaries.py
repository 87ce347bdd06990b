"""The dice pools and attacks of an adversary, alone or as a group of minions."""

from dataclasses import dataclass
from functools import cached_property

from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.rulebook import Adversary, AdversaryAttack, Rulebook
from rules.darksun.engine.sheet import active
from rules.darksun.engine.sheet.attacks import Attack
from rules.darksun.engine.sheet.pools import Pool, modifiers_of, on_checks, skill_pools
from rules.engine.explained import Part, Total
from rules.engine.problems import find

MAX_GROUP = 20


@dataclass(frozen=True)
class Foe:
    book: Rulebook
    adversary: Adversary
    number: int = 1  # only minions come in groups
    label: str = ""  # its name in a fight, to tell it from others of its kind

    @property
    def size(self) -> int:
        return self.number if self.adversary.tier == "minion" else 1

    @property
    def name(self) -> str:
        return (self.label or self.adversary.name) + (f" ×{self.size}" if self.size > 1 else "")

    @property
    def wounds(self) -> int:
        return self.adversary.wounds * self.size

    @cached_property
    def ranks(self) -> dict[str, int]:
        if self.adversary.tier != "minion":
            return self.adversary.skills
        return dict.fromkeys(self.adversary.skills, min(self.size - 1, self.book.core.skill_cap))

    @cached_property
    def actives(self) -> list[active.Active]:
        sources = [(each, 1) for each in self.adversary.abilities.values()]
        sources += [(self.book.talents[s], rank) for s, rank in self.adversary.talents.items()]
        return [a for source, rank in sources for a in active.of_source(source, self.ranks, rank)]

    @cached_property
    def pools(self) -> dict[str, Pool]:
        ratings = self.adversary.characteristics
        return skill_pools(self.book.skills, ratings, self.ranks, self.actives)

    @cached_property
    def attacks(self) -> dict[str, Attack]:
        numbered = enumerate(self.adversary.attacks, 1)
        return {str(number): self._attack(str(number), each) for number, each in numbered}

    def skill_check(self, slug: str) -> Check:
        pool = find(self.pools, slug, "skill")
        return Check(f"{self.name}: {pool.skill.name}", pool.plus(on_checks(self.actives)))

    def attack_check(self, id_: str) -> Check:
        attack = find(self.attacks, id_, "attack")
        pool = attack.pool.plus(on_checks(self.actives))
        return Check(f"{self.name}: {attack.name}", pool, attack.difficulty, attack)

    def _attack(self, id_: str, line: AdversaryAttack) -> Attack:
        effects = active.of_qualities(self.book, line.name, line.qualities, self.ranks)
        own = [each for each in effects if active.concerns_its_item(each)]
        return Attack(
            id=id_,
            name=line.name,
            pool=self.pools[line.skill].plus(modifier for _, modifier in modifiers_of(own)),
            damage=Total.of([Part(line.name, line.damage)]),
            critical=Total.of([Part(line.name, line.critical)]) if line.critical else None,
            critical_roll=Total.of(active.stat_parts([*self.actives, *own], "critical-inflicted")),
            range=line.range,
            qualities=line.qualities,
        )
