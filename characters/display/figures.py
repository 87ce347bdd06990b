"""Numbers as pages show them: each opens to show its parts."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from rules.engine.catalog import Named
from rules.engine.explained import Total
from rules.engine.wording import mixed_number


class Figure(NamedTuple):
    id: str
    name: str
    total: Total
    term: Named | None = None  # what the number means
    unit: Callable[[int], str] | None = None
    short: str = ""  # its name where there is little room
    instead: str = ""  # shown while there is no number yet

    @property
    def shown(self) -> str:
        return self.instead or self._words(self.total.value)

    @property
    def parts(self) -> list[tuple[str, str]]:
        return [
            (part.source, self._signed(part.amount) if place else self._words(part.amount))
            for place, part in enumerate(self.total.parts)
        ]

    @property
    def reminders(self) -> list[tuple[str, str, str]]:
        return [(p.source, self._signed(p.amount) + p.unit, p.when) for p in self.total.reminders]

    def _words(self, amount: int | Fraction) -> str:
        words = self.unit(int(amount)) if self.unit else mixed_number(amount)
        return words.replace("-", "−")

    def _signed(self, amount: int | Fraction) -> str:
        return ("+" if amount > 0 else "") + self._words(amount).removeprefix("+")
