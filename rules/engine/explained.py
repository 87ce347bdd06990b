"""Numbers that know their sources."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class Part(NamedTuple):
    source: str
    amount: int | Fraction
    when: str = ""
    unit: str = ""  # for a reminder that is not counted as its total is, such as "d6"


class Bound(Part):
    """What a cap or a floor adds, so that a total's parts always add up to its value."""


class Total(NamedTuple):
    """The sum of its parts. Reminders hold only `when` something is so, and are never added."""

    value: int
    parts: tuple[Part, ...]
    reminders: tuple[Part, ...] = ()

    @classmethod
    def of(cls, parts: Iterable[Part]) -> "Total":
        given = [part for part in parts if part.amount]
        always = [part for part in given if not part.when]
        reminders = [part for part in given if part.when]
        return cls(int(sum([part.amount for part in always])), tuple(always), tuple(reminders))

    def at_most(self, cap: int) -> "Total":
        return self._corrected(min(self.value, cap), f"At most {cap}")

    def at_least(self, floor: int) -> "Total":
        return self._corrected(max(self.value, floor), f"At least {floor}")

    def _corrected(self, value: int, why: str) -> "Total":
        if value == self.value:
            return self
        return self.of([*self.parts, Bound(why, value - self.value), *self.reminders])
