"""Exact odds, by counting every way that dice can fall."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import ClassVar, Self

from pydantic import BaseModel

Die = tuple[int, ...]  # what each face is worth


@dataclass(frozen=True)
class Spread:
    """For each total that some dice can make, the number of ways to roll it."""

    ways: Mapping[int, int]

    def __add__(self, other: "Spread") -> "Spread":
        ways: Counter[int] = Counter()
        for mine, my_ways in self.ways.items():
            for theirs, their_ways in other.ways.items():
                ways[mine + theirs] += my_ways * their_ways
        return Spread(ways)

    def at_least(self, total: int) -> Fraction:
        return Fraction(sum(self.reaching(total).ways.values()), sum(self.ways.values()))

    def mean(self) -> Fraction:
        weighted = sum(made * ways for made, ways in self.ways.items())
        return Fraction(weighted, sum(self.ways.values()))

    def reaching(self, total: int) -> "Spread":
        return Spread({made: ways for made, ways in self.ways.items() if made >= total})


def constant(total: int) -> Spread:
    return Spread({total: 1})


@lru_cache(maxsize=1024)
def spread(die: Die, count: int) -> Spread:
    return spread(die, count - 1) + Spread(Counter(die)) if count else constant(0)


def percent(chance: Fraction) -> str:
    """Rounded to a whole number, but "0%" and "100%" are kept for certainties."""
    whole = floor(chance * 100 + Fraction(1, 2))
    if whole in (0, 100) and chance not in (0, 1):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


class Chance(BaseModel, defer_build=True):
    exact: str
    decimal: float

    @classmethod
    def of(cls, chance: Fraction) -> Self:
        return cls(exact=f"{chance.numerator}/{chance.denominator}", decimal=float(chance))


class DiceQuery(BaseModel, defer_build=True):
    """An API request for the odds of some dice. Each game subclasses it."""

    answer: ClassVar[type[BaseModel]]

    def chances(self) -> BaseModel:
        raise NotImplementedError
