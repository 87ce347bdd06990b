"""The health track, and what armor does to a blow."""

from typing import Literal, NamedTuple

Kind = Literal["lethal", "bruising"]


class Harm(NamedTuple):
    """A blow, or all that is on a track."""

    lethal: int = 0
    bruising: int = 0

    @property
    def total(self) -> int:
        return self.lethal + self.bruising

    @property
    def words(self) -> str:
        some = [f"{number} {kind}" for kind, number in self._asdict().items() if number]
        return " and ".join(some) or "nothing"

    def through(self, armor: int) -> "Harm":
        """Each point turns 1 lethal into bruising; points left over then cancel bruising."""
        turned = min(armor, self.lethal)
        return Harm(self.lethal - turned, max(0, self.bruising + turned - (armor - turned)))

    def after(self, blow: "Harm", health: int) -> "Harm":
        """The track after a blow. What no longer fits turns bruising lethal instead."""
        lethal, bruising = self.lethal + blow.lethal, self.bruising + blow.bruising
        room = max(0, health - self.total)
        lethal += max(0, blow.bruising - max(0, room - blow.lethal))
        return Harm(lethal, bruising).within(health)

    def within(self, health: int) -> "Harm":
        lethal = min(self.lethal, health)
        return Harm(lethal, min(self.bruising, health - lethal))

    def healed(self, some: "Harm") -> "Harm":
        return Harm(max(0, self.lethal - some.lethal), max(0, self.bruising - some.bruising))

    def state(self, health: int) -> str:
        if self.lethal >= health:
            return "dead"
        return "unconscious" if self.total >= health else ""
