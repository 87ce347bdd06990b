from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from django.http import QueryDict

from characters.forms import Request

if TYPE_CHECKING:
    from characters.parties.visits import Visit


@dataclass(frozen=True)
class Done:
    summary: str
    url: str = ""  # where to go, if the page that asked is no place to stay
    private: bool = False  # nothing that a player can see has changed
    warns: bool = False


class PartyAction(Request):
    for_players: ClassVar[bool] = False  # unless so, only a GM may
    query: QueryDict  # of the page that sent it

    def perform(self, visit: "Visit") -> Done:
        raise NotImplementedError
