"""What a life must give for the aims: a rank in each, and a weapon for each martial skill."""

from collections.abc import Mapping

from rules.engine.advice import Brief
from rules.iroas.engine.rulebook import STRENGTH, WEALTH, Rulebook

LOWEST_ROLL = 1  # Wealth is rolled when a build is opened, so a weapon must be in reach regardless

Gains = Mapping[str, int]  # what a life has added to each of a wish's traits


class Wish:
    def __init__(self, book: Rulebook, brief: Brief) -> None:
        self.book, self.aims = book, brief.aims
        items = brief.allowed("item", book.house_items.values())
        self.weapons = {
            aim: [item for item in items if item.kind == "weapon" and item.skill == aim]
            for aim in self.aims
            if aim in book.martial_skills
        }
        weapons = [item for rack in self.weapons.values() for item in rack]
        # Any more Strength or Wealth than this opens no other weapon.
        self.enough_strength = max((item.strength for item in weapons), default=0)
        self.enough_wealth = max((item.wealth for item in weapons), default=0)
        earners = [slug for slug, skill in book.skills.items() if skill.earns_wealth]
        self.earners = earners if self.enough_wealth > LOWEST_ROLL else []
        means = [STRENGTH, WEALTH, *self.earners] if weapons else []
        self.traits = list(dict.fromkeys([*self.aims, *means]))  # all that matter to the wish

    def rating(self, gains: Gains, slug: str) -> int:
        start = self.book.core.attribute_start if slug in self.book.attributes else 0
        return start + gains.get(slug, 0)

    def least_wealth(self, gains: Gains) -> int:
        earned = max((gains[slug] for slug in self.earners), default=0)
        return LOWEST_ROLL + earned + gains.get(WEALTH, 0)

    def merit(self, gains: Gains) -> tuple[int, int]:
        """The sum of the aims' gains and then, to favour an even spread, the least of them."""
        aimed = [gains[aim] for aim in self.aims]
        return sum(aimed), min(aimed, default=0)

    def progress(self, gains: Gains) -> tuple[object, ...]:
        """Equal for two lives that have come equally near to what the wish needs."""
        ranked = tuple(gains[aim] > 0 for aim in self.aims)
        if not self.weapons:
            return ranked
        strength = min(self.rating(gains, STRENGTH), self.enough_strength)
        if (wealth := self.least_wealth(gains)) >= self.enough_wealth:
            return ranked, strength
        # Only the best earning skill counts, so it matters which one later steps can add to.
        return ranked, strength, wealth, max(self.earners, key=gains.__getitem__, default=None)

    def lacking(self, gains: Gains) -> list[str]:
        """In words, what a life with these gains still needs."""
        traits = self.book.traits
        lacking = [f"a rank in {traits[aim].name}" for aim in self.aims if gains[aim] <= 0]
        strength, wealth = self.rating(gains, STRENGTH), self.least_wealth(gains)
        for aim, rack in self.weapons.items():
            liftable = [item for item in rack if item.strength <= strength]
            if not rack:
                lacking.append(f"a weapon for {traits[aim].name}")
            elif not liftable:
                item = min(rack, key=lambda item: item.strength)
                lacking.append(f"Strength {item.strength} for the {item.name}")
            elif (item := min(liftable, key=lambda item: item.wealth)).wealth > wealth:
                lacking.append(f"Wealth {item.wealth} on a low roll for the {item.name}")
        return lacking
