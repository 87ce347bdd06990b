"""How the shared dice page reaches a game: a Roller is one roll, set up by a page's query."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Generic, NamedTuple

from django.http import QueryDict

from characters.builders import Change, Context, W
from characters.controls import Control, act, judged
from characters.models import Roll
from rules.engine.odds import percent
from rules.engine.problems import Refusal

RECENT = 8


class Chance(NamedTuple):
    """A figure of the odds, or a bar of their chart. A bar with a `value` can be chosen."""

    label: str
    exact: Fraction
    current: bool = False
    value: int | None = None

    @property
    def shown(self) -> str:
        return percent(self.exact)

    @property
    def precise(self) -> str:
        return f"{float(self.exact):.2%}"

    @property
    def height(self) -> int:
        return round(self.exact * 100)


class Stepper(NamedTuple):
    name: str
    label: str
    value: int | str
    least: int
    most: int
    symbol: str = ""


class Roller(ABC, Generic[W]):
    """Making one raises a Refusal if the query names nothing that can be rolled."""

    def __init__(self, builder: W, query: QueryDict) -> None:
        self.builder = builder
        self.query = query
        self.asked = {key: str(value) for key, value in query.items()}

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def check(self) -> None:
        """Refuse a roll that can be shown and changed, but not made as it stands."""

    @abstractmethod
    def setup(self, refusal: Refusal | None) -> Context:
        """For characters/<game>/roller.html."""

    @abstractmethod
    def results(self, rolls: Sequence[Roll]) -> Context:
        """For characters/<game>/rolls.html. The newest comes first."""

    @abstractmethod
    def roll(self, random: Random) -> Change: ...

    def context(self, rolls: Sequence[Roll]) -> Context:
        refusal = None
        try:
            self.check()
        except Refusal as refused:
            refusal = refused
        button = Control("roll", act(action="roll"), "Roll", self.title, "finish")
        shared = {"title": self.title, "obstacle": refusal, "roll": judged(button, refusal)}
        return shared | self.setup(refusal) | self.results(rolls)
