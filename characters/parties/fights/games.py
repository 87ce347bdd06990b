"""How the shared fight pages reach a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms

from characters.builder import Builder, Context
from characters.display.controls import Control
from characters.display.meters import Meter
from characters.models import Roll
from rules.engine.fights import Slot
from rules.engine.play import Stored
from rules.engine.scenes import Aftermath, Option, Scene

S = TypeVar("S", bound=Scene[Any])


class Strike(NamedTuple):
    """An attack that a fighter can aim at someone."""

    name: str
    query: dict[str, object]  # that sets it up on the dice page
    facts: str = ""


class Trouble(NamedTuple):
    """A condition, an injury or the like. A GM's `end` takes it off a foe."""

    words: str
    end: Control | None = None


class Card(NamedTuple):
    """What the fight's page says of a character or a foe."""

    figures: dict[str, object]  # for a foe, only the GM sees these, and its meters
    troubles: Sequence[Trouble] = ()
    remark: str = ""  # what anyone can see, such as "2 of 4 standing"
    out: str = ""  # how it is out of the fight, if it is and "Down" would not say it
    meters: Sequence[Meter] = ()


class Fights(ABC, Generic[S]):
    """A game's fights. Its templates are in characters/<game>/fight.html."""

    initiative_help: str
    ending: str  # what ending a fight does
    slot: type[Slot]
    typed_initiative: type[forms.Form]  # its fields are those of the game's Slot

    @abstractmethod
    def scene(self, book: Any, party: Stored, builders: Iterable[Builder[Any]]) -> S: ...

    @abstractmethod
    def options(self, scene: S, roll: Aftermath, random: Random) -> Iterable[Option]: ...

    @abstractmethod
    def working(self, scene: S, roll: Aftermath) -> str:
        """How a hit's damage becomes harm to its target; empty for any other roll."""

    @abstractmethod
    def strikes(self, scene: S, fighter: Any) -> Sequence[Strike]:
        """The attacks to offer on each target: a foe's all, and a character's likeliest."""

    @abstractmethod
    def card(self, scene: S, fighter: Any) -> Card: ...

    @abstractmethod
    def initiative_ways(self, fighter: Any) -> dict[str, str]:
        """What it can roll for initiative, by slug."""

    @abstractmethod
    def roll_initiative(
        self, fighter: Any, way: str, random: Random
    ) -> tuple[Roll, dict[str, int]]:
        """The roll, and the numbers for its slot."""

    @abstractmethod
    def slot_words(self, slot: Any) -> str: ...

    def unspent(self, roll: Aftermath, for_the_gm: bool) -> str:
        """The symbols that are left for the roller or for the GM, as tokens of rules text."""
        return ""

    def stat_block(self, foe: Any) -> Context:
        """For the `foe` partial of characters/<game>/fight.html, which only a GM sees."""
        return {}

    def context(self, scene: S) -> Context:
        """For the GM's form that adds a foe."""
        return {}


FIGHTS: dict[str, Fights[Any]] = {}  # by game; each that has fights adds its own
