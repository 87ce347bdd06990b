"""The derived numbers of a build, each worked out when it is first asked for."""

from dataclasses import astuple, dataclass
from functools import cached_property
from zlib import crc32

from rules.engine.explained import Part, Total
from rules.engine.problems import Finding
from rules.iroas.engine.build import Build, Item
from rules.iroas.engine.dice import Roll
from rules.iroas.engine.rulebook import DEFENSE, DEXTERITY, HEALTH, RAVDOI, SPEED, STAMINA, STRENGTH


@dataclass(frozen=True)
class Attack:
    weapon: Item
    to_hit: Roll
    damage: Roll
    parry: Total | None

    @property
    def id(self) -> str:
        """A hash of the weapon's stats, so the id stays the same as other gear comes and goes."""
        return f"{crc32(repr(astuple(self.weapon)).encode()):08x}"


class Sheet:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.book = build.book

    @cached_property
    def attributes(self) -> dict[str, Total]:
        return {slug: self._trait(slug) for slug in self.book.attributes}

    @cached_property
    def skills(self) -> dict[str, Total]:
        return {slug: self._trait(slug) for slug in self.book.skills}

    @cached_property
    def parry(self) -> dict[str, Total]:
        skills = self.book.skills.values()
        return {skill.slug: self._defense([skill.slug]) for skill in skills if skill.parries}

    @cached_property
    def best_parry(self) -> Total:
        skills = [skill.slug for skill in self.book.skills.values() if skill.parries]
        return self._defense([max(skills, key=self.build.rating)]) if skills else Total.of([])

    @cached_property
    def dodge(self) -> Total:
        return self._defense([skill.slug for skill in self.book.skills.values() if skill.dodges])

    @cached_property
    def speed(self) -> Total:
        parts = [*self.build.parts_through(DEXTERITY), *self.build.parts_of(SPEED)]
        return Total.of(parts).at_least(self.book.core.least_speed)

    @cached_property
    def health(self) -> Total:
        build, times = self.build, self.book.core.health_factor
        body = [*build.parts_through(STRENGTH, times), *build.parts_through(STAMINA, times)]
        return Total.of([*body, *build.parts_of(HEALTH)])

    @cached_property
    def wealth(self) -> Total:
        return Total.of(self.build.wealth_parts)

    @cached_property
    def points(self) -> Total:
        """The Ravdoi points that are left."""
        build = self.build
        traded = Part("Traded for Wealth", build.trades)
        return Total.of([*build.parts_of(RAVDOI), traded, *build.points_parts])

    @cached_property
    def attacks(self) -> list[Attack]:
        weapons = (item for item in self.build.gear if item.kind == "weapon")
        return [self._attack(weapon, weapon.skill) for weapon in weapons if weapon.skill]

    @property
    def armors(self) -> list[Item]:
        """The armor that is owned, highest rating first."""
        owned = (item for item in self.build.gear if item.kind == "armor")
        return sorted(owned, key=lambda item: -item.rating)

    def roll(self, attribute: str, skill: str = "") -> Roll:
        bonus = self._roll_parts(skill) if skill else []
        return Roll(Total.of(self._roll_parts(attribute)), Total.of(bonus))

    def too_heavy(self, strength: int) -> bool:
        return strength > self.build.rating(STRENGTH)

    @cached_property
    def warnings(self) -> list[Finding]:
        have = self.build.rating(STRENGTH)
        heavy = (item for item in self.build.gear if self.too_heavy(item.strength))
        messages = (f"{e.name} needs Strength {e.strength}, and yours is {have}." for e in heavy)
        return [Finding(None, "strength", message) for message in dict.fromkeys(messages)]

    @cached_property
    def _boons(self) -> dict[str, list[Part]]:
        """Boons change rolls, never ratings, so on a trait they are only reminders."""
        boons: dict[str, list[Part]] = {}
        for held in self.build.ravdoi:
            for boon in held.boons:
                part = Part(held.ravdos.name, boon.amount, "you roll it", boon.unit)
                boons.setdefault(boon.trait.slug, []).append(part)
        return boons

    def _trait(self, slug: str) -> Total:
        return Total.of([*self.build.parts_of(slug), *self._boons.get(slug, ())])

    @cached_property
    def _quickness(self) -> list[Part]:
        return self.build.parts_through(DEXTERITY, self.book.core.defense_factor)

    def _defense(self, skills: list[str]) -> Total:
        build = self.build
        training = [part for slug in skills for part in build.parts_through(slug)]
        return Total.of([*self._quickness, *training, *build.parts_of(DEFENSE)])

    def _roll_parts(self, slug: str) -> list[Part]:
        boons = (Part(part.source, part.amount) for part in self._boons.get(slug, ()))
        return [Part(self.book.traits[slug].name, self.build.rating(slug)), *boons]

    def _attack(self, weapon: Item, skill: str) -> Attack:
        aim = Total.of([*self._roll_parts(skill), Part("Accuracy", weapon.accuracy)])
        force = Total.of(self.build.parts_through(STRENGTH))
        return Attack(
            weapon=weapon,
            to_hit=Roll(Total.of(self._roll_parts(DEXTERITY)), aim),
            damage=Roll(Total.of([Part(weapon.name, weapon.damage)]), force),
            parry=self.parry.get(skill),
        )
