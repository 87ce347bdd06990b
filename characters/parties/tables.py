"""How a party's pages reach a game: a Table is what that game does for a party."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple

from django import forms

from characters.builder import Context, W
from characters.games import Step
from characters.parties.forms import PartyAction
from characters.parties.models import Party
from characters.parties.visits import Visit
from rules.engine.entries import Entry
from rules.engine.house_rules import HouseRules


class Competence(NamedTuple):
    """How good a character is at a skill: a cell of the party's skill matrix."""

    rank: int
    shown: str
    worth: float  # the higher, the better the rolls


class Handover(NamedTuple):
    words: str
    out: Sequence[Entry[Any]]
    into: Sequence[Entry[Any]]


class News(NamedTuple):
    anchor: str  # on the party's page
    heading: str
    words: str


class Table(ABC, Generic[W]):
    actions: Mapping[str, type[PartyAction]] = {}
    pages: Sequence[Step] = ()  # more tabs; each context is given the Visit
    matrix_key: str
    award_heading: str

    @abstractmethod
    def troubles(self, builder: W) -> list[str]:
        """Injuries, conditions and the like."""

    @abstractmethod
    def skills(self, builder: W) -> dict[str, Competence]:
        """The character's column of the skill matrix, by skill name."""

    @abstractmethod
    def award_form(self, book: Any, *data: Any) -> forms.Form: ...

    @abstractmethod
    def award(self, book: Any, answers: dict[str, Any]) -> Sequence[Entry[Any]]: ...

    @abstractmethod
    def gifts(self, builder: W) -> dict[str, str]:
        """What a character could hand over: a key, and words for it."""

    @abstractmethod
    def hand_over(self, giver: W, receiver: W, key: str, quantity: int) -> Handover: ...

    def context(self, visit: Visit) -> Context:
        """For characters/<game>/party.html, the game's own part of the party page."""
        return {}

    def news(self, party: Party) -> list[News]:
        """Lines about the party's state, for the banner on each finished character's sheet."""
        return []

    def forget(self, party: Party, character: str) -> None:
        """When a character joins, clear any party state left from its earlier membership."""

    def allowance_fields(self, book: Any, rules: HouseRules) -> dict[str, forms.Field]:
        """Fields for `extra_xp` and `starting_money`, in a game that has them."""
        return {}

    def allowances(self, rules: HouseRules) -> list[str]:
        """The extra XP and the starting money, in words."""
        return []

    def differences(self, builder: W, rules: HouseRules) -> list[str]:
        """Where a character began with other XP or money than the party gives."""
        return []


TABLES: dict[str, Table[Any]] = {}  # by game; each game adds its own when its app is ready


def table_of(visit: Visit) -> Table[Any]:
    return TABLES[visit.party.game]
