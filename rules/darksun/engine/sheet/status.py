"""The part of the play state that changes a sheet's numbers."""

from typing import NamedTuple

from rules.darksun.engine.rulebook import Rulebook


class Injury(NamedTuple):
    slug: str
    characteristic: str = ""  # the characteristic that the injury lowers, if any


class Status(NamedTuple):
    injuries: tuple[Injury, ...] = ()
    conditions: tuple[str, ...] = ()
    committed: tuple[str, ...] = ()  # the slugs of the power upgrades that have dice committed

    def inflicted(self, book: Rulebook) -> dict[str, str]:
        """The slug of each condition that an injury causes, with the name of that injury."""
        injuries = (book.critical_injuries[each.slug] for each in self.injuries)
        return {each.condition: each.name for each in injuries if each.condition}


UNHARMED = Status()
