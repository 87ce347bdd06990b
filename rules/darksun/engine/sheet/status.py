"""What play has done to a character for now, as far as it changes their numbers."""

from typing import NamedTuple

from rules.darksun.engine.rulebook import Rulebook


class Injury(NamedTuple):
    slug: str
    characteristic: str = ""  # the one that it lowers, if it lowers any


class Status(NamedTuple):
    injuries: tuple[Injury, ...] = ()
    conditions: tuple[str, ...] = ()
    committed: tuple[str, ...] = ()  # the slugs of power upgrades

    def inflicted(self, book: Rulebook) -> dict[str, str]:
        """The conditions that injuries keep up, each with the name of its injury."""
        injuries = (book.critical_injuries[each.slug] for each in self.injuries)
        return {each.condition: each.name for each in injuries if each.condition}


UNHARMED = Status()
