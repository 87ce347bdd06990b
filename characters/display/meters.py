"""A count of wounds or the like, with buttons that add and remove a point."""

from typing import Any, NamedTuple

from characters.display.controls import Control, nudges


class Meter(NamedTuple):
    id: str
    name: str
    value: int
    most: int
    state: str
    less: Control
    more: Control

    @classmethod
    def of(
        cls, track: str, name: str, one: str, value: int, most: int, state: str = "", **fields: Any
    ) -> "Meter":
        """The buttons post `fields`; by default, the action that moves a character's `track`."""
        fields = fields or {"action": "track", "track": track}
        return cls(track, name, value, most, state, *nudges(track, f"1 {one}", **fields))
