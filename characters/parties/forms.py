"""The base of every action on a party."""

from dataclasses import dataclass
from typing import ClassVar

from characters.forms import Request
from characters.models import Roll
from characters.parties.visits import Visit


@dataclass(frozen=True)
class Done:
    summary: str
    url: str = ""  # where to redirect; empty to stay on the page
    private: bool = False  # nothing that a player can see has changed
    warns: bool = False
    roll: Roll | None = None  # that was made
    closes: bool = False  # it finishes with a roll, so the roll over the page can close


class PartyAction(Request):
    for_players: ClassVar[bool] = False  # otherwise only a GM may do it

    def perform(self, visit: Visit) -> Done:
        raise NotImplementedError
