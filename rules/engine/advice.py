"""What an advisor is asked, and what it answers. It chooses only what the judge offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.engine.catalog import Named
from rules.engine.draft import Draft
from rules.engine.play import Stored, StoredState
from rules.engine.problems import Code, Refusal, listed
from rules.engine.replay import Line

D = TypeVar("D", bound=Draft[Any])
N = TypeVar("N", bound=Named)
T = TypeVar("T")

MAX_AIMS = 3
SUGGESTIONS = 3
NAMELESS = "Stranger"  # for a catalog that lists no names
IDS = ("uid", "id")

Barred = Callable[[str, Named], Refusal | None]


def retired(kind: str, entry: Named) -> Refusal | None:
    if not entry.retired:
        return None
    return Refusal(Code.REQUIREMENT, f"{entry.name} is retired from the rules.", "Retired")


@dataclass(frozen=True)
class Brief:
    taste: Random  # settles the advisor's own choices
    dice: Random  # makes the rolls that the rules ask for
    aims: tuple[str, ...] = ()  # what to be good at
    origin: str = ""  # a race or a nation
    barred: Barred = retired
    housed: Callable[[Any], Any] = lambda draft: draft  # adds what a party allows
    pending: Sequence[Any] = ()  # half-made choices that the ledger cannot hold
    state: Any = None  # the play state so far, if the character has been started

    def allowed(self, kind: str, entries: Iterable[N]) -> list[N]:
        return [each for each in entries if not self.barred(kind, each)]


@dataclass(frozen=True)
class Plan(Generic[D]):
    """A character that lacks only the entry that finishes it."""

    draft: D
    name: str
    state: StoredState | None = None  # such as what it wears
    outline: dict[str, str] = field(default_factory=dict)  # that play state, in words

    def play(self, stored: Stored) -> Stored:
        return self.state.stored_over(stored) if self.state else stored


@dataclass(frozen=True)
class Kit(Generic[D]):
    """Gear that is bought and equipped in one go."""

    key: str  # a digest of exactly what it buys and costs
    name: str
    items: tuple[str, ...]
    cost: str  # in words
    draft: D  # after buying it all
    state: StoredState | None  # with it worn and wielded, if the game keeps track of that


def kit_key(bought: Iterable[Line[Any]]) -> str:
    """Leaves out the keys that only tell entries apart, since those may be random."""
    facts = [
        (line.title, line.price, [pair for pair in line.raw.items() if pair[0] not in IDS])
        for line in bought
    ]
    return sha256(repr(facts).encode()).hexdigest()[:16]


class Score(NamedTuple):
    name: str
    value: Fraction | int
    shown: str


@dataclass(frozen=True)
class Suggestion(Generic[D]):
    plan: Plan[D]
    scores: list[Score]
    why: str
    outline: dict[str, str]

    @property
    def total(self) -> Fraction | int:
        return sum(score.value for score in self.scores)


class Advisor(ABC, Generic[D]):
    origin_noun: ClassVar[str]
    measure: ClassVar[str]  # what a suggestion's scores are
    max_xp: ClassVar[int] = 0  # that a veteran may have earned

    def __init__(self, brief: Brief) -> None:
        self.brief = brief

    @staticmethod
    @abstractmethod
    def aims(book: Any) -> dict[str, list[Named]]:
        """What a character can be good at, under headings."""

    @staticmethod
    @abstractmethod
    def origins(book: Any) -> list[Named]: ...

    @abstractmethod
    def complete(self, draft: D) -> Plan[D]:
        """Keep what is chosen, and choose the rest."""

    @abstractmethod
    def finish(self, draft: D) -> D: ...

    @abstractmethod
    def candidates(self, blank: D) -> list[Suggestion[D]]:
        """A few different builds, each as good at the aims as it can be.

        Each can do all that was asked for. If no build can, a Refusal says what is lacking.
        """

    def suggest(self, blank: D) -> list[Suggestion[D]]:
        return sorted(self.candidates(blank), key=lambda each: -each.total)

    def kits(self, draft: D) -> list[Kit[D]]:
        """Up to three different starter kits, best first. `brief.taste` plays no part."""
        return []

    def veteran(self, draft: D, xp: int) -> D:
        """A finished character, after earning and spending some XP."""
        raise Refusal(Code.BAD_CHOICE, "This game has no XP to earn.")


def nothing_left(what: str) -> Refusal:
    return Refusal(Code.REQUIREMENT, f"The rules leave no {what} to choose.")


def out_of_reach(who: str, aims: Iterable[Named], lacking: Iterable[str]) -> Refusal:
    """`lacking` is what the build that comes nearest to the wish still lacks."""
    wish = listed(each.name for each in aims)
    message = f"No {who} can start out good at {wish}. The nearest lacks {listed(lacking)}."
    return Refusal(Code.REQUIREMENT, message)


def most_different(ranked: Sequence[T], *traits: Callable[[T], object]) -> list[T]:
    """The best few that share none of these traits, or failing that, only the later ones."""
    chosen: list[T] = []
    for count in range(len(traits), 0, -1):
        for each in ranked:
            alike = (trait(each) == trait(other) for other in chosen for trait in traits[:count])
            if len(chosen) < SUGGESTIONS and not any(alike):
                chosen.append(each)
    return chosen
