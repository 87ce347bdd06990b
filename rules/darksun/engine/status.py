"""What play has done to a character for now, as far as it changes their numbers."""

from typing import NamedTuple


class Injury(NamedTuple):
    slug: str
    characteristic: str = ""  # the one that it lowers, if it lowers any


class Status(NamedTuple):
    injuries: tuple[Injury, ...] = ()
    conditions: tuple[str, ...] = ()
    committed: tuple[str, ...] = ()  # the slugs of power upgrades


UNHARMED = Status()
