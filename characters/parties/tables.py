"""How a party's pages reach a game: a Table is what that game does for a party."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from django import forms

from characters.games import Context, Step, W
from rules.engine.catalog import Named
from rules.engine.entries import Entry
from rules.engine.house_rules import HouseRules

if TYPE_CHECKING:
    from characters.parties.actions.base import PartyAction
    from characters.parties.models import Party
    from characters.parties.visits import Visit


class Competence(NamedTuple):
    """One character at one skill."""

    rank: int
    shown: str
    worth: float  # the higher, the better the rolls


class Handover(NamedTuple):
    words: str
    out: Sequence[Entry[Any]]
    into: Sequence[Entry[Any]]


class Table(ABC, Generic[W]):
    actions: Mapping[str, type["PartyAction"]] = {}
    pages: Sequence[Step] = ()  # more tabs; each context is given the Visit
    matrix_key: str
    award_heading: str

    @abstractmethod
    def figures(self, builder: W) -> dict[str, str | int]:
        """What everyone in the party may know of a character, by its label."""

    @abstractmethod
    def troubles(self, builder: W) -> list[str]:
        """Injuries, conditions and the like."""

    @abstractmethod
    def skills(self, builder: W) -> dict[str, Competence]:
        """By the skill's name."""

    @abstractmethod
    def barrable(self, book: Any) -> dict[str, Mapping[str, Named]]:
        """Under headings, what a GM may bar, by kind and slug, as "race:elf"."""

    @abstractmethod
    def content(self, draft: Any) -> Counter[str]:
        """How much of each such thing a character has."""

    @abstractmethod
    def award_form(self, book: Any, *data: Any) -> forms.Form: ...

    @abstractmethod
    def award(self, book: Any, answers: dict[str, Any]) -> Sequence[Entry[Any]]: ...

    @abstractmethod
    def gifts(self, builder: W) -> dict[str, str]:
        """What a character could hand over: a key, and words for it."""

    @abstractmethod
    def hand_over(self, giver: W, receiver: W, key: str, quantity: int) -> Handover: ...

    def context(self, visit: "Visit") -> Context:
        """For characters/<game>/party.html, the game's own part of the party page."""
        return {}

    def forget(self, party: "Party", character: str) -> None:
        """Clear what the party's state holds of a character from an earlier stay."""

    def allowance_fields(self, book: Any, rules: HouseRules) -> dict[str, forms.Field]:
        """Fields for `extra_xp` and `starting_money`, in a game that has them."""
        return {}

    def allowances(self, rules: HouseRules) -> list[str]:
        """Those two in words."""
        return []

    def housed(self, draft: Any, rules: HouseRules) -> Any:
        """A draft with those two in its ledger, if it can have them without losing anything."""
        return draft

    def differences(self, builder: W, rules: HouseRules) -> list[str]:
        """Where a character began with something else."""
        return []
