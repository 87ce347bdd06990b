"""The part of the play state that changes a sheet's numbers."""

from typing import NamedTuple

from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet.lasting import Lasting


class Injury(NamedTuple):
    slug: str
    characteristic: str = ""  # the characteristic that the injury lowers, if any


class Status(NamedTuple):
    injuries: tuple[Injury, ...] = ()
    conditions: tuple[str, ...] = ()
    committed: tuple[str, ...] = ()  # the slugs of the power upgrades that have dice committed
    lasting: tuple[Lasting, ...] = ()
    set_down: tuple[str, ...] = ()  # item ids

    def inflicted(self, book: Rulebook) -> dict[str, str]:
        """The slug of each condition that an injury or a lasting effect causes, with its cause."""
        injuries = (book.critical_injuries[each.slug] for each in self.injuries)
        timed = {each.get("condition", ""): each["source"] for each in self.lasting}
        known = {slug: source for slug, source in timed.items() if slug in book.conditions}
        return known | {each.condition: each.name for each in injuries if each.condition}

    def all_conditions(self, book: Rulebook) -> list[str]:
        return list(dict.fromkeys([*self.conditions, *self.inflicted(book)]))


UNHARMED = Status()
