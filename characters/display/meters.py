"""A count of harm, with buttons for one more and one less."""

from typing import NamedTuple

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
        cls,
        track: str,
        name: str,
        one: str,
        value: int,
        most: int,
        state: str = "",
        **fields: object,
    ) -> "Meter":
        """Its buttons send `fields`, or else the action that moves a character's own track."""
        fields = fields or {"action": "track", "track": track}
        return cls(track, name, value, most, state, *nudges(track, f"1 {one}", **fields))
