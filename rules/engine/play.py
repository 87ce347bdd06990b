"""Play: a pure function from a sheet, a state and an action to the new state and its reverse."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError

from rules.engine.entries import NUMBER, Entry

MAX_HARM = 999  # in one blow, and on a track
Stored = dict[str, Any]  # a state as JSON, in the database or in a file
S = TypeVar("S", bound="StoredState")
T = TypeVar("T")  # a game's sheet, which also holds its rulebook


class Between(NamedTuple):
    """The bounds of a number that a player sends."""

    least: int
    most: int


Count = Annotated[int, Field(strict=True, ge=0, le=MAX_HARM), NUMBER]
Damage = Annotated[int, Between(0, MAX_HARM)]
Nudge = Annotated[int, Between(-MAX_HARM, MAX_HARM)]  # a difference, so that two devices add up
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class StoredState:
    """A state whose fields are its keys in JSON. A key is stored once it has been changed."""

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        """What is stored is trusted: a file's values are checked against `shapes` on import."""
        return cls(**{key: stored[key] for key in cls.__dataclass_fields__ if key in stored})

    @classmethod
    def shapes(cls) -> dict[str, Any]:
        return get_type_hints(cls, include_extras=True)

    @classmethod
    def of_file(cls, given: Mapping[str, Any]) -> Self:
        """The state in a character file, less any key that has the wrong shape."""
        valid = {}
        for key, shape in cls.shapes().items():
            with suppress(KeyError, ValidationError):
                valid[key] = adapter(shape).validate_python(given[key])
        return cls(**valid)

    def stored_over(self, stored: Stored) -> Stored:
        """This state as JSON, with any other keys that `stored` has."""
        return Reverse.between(vars(self.read(stored)), vars(self)).redone(stored)


@dataclass(frozen=True)
class Reverse:
    """The keys that a change touched, as they were and as they became. None is a missing key."""

    before: Stored
    after: Stored

    @classmethod
    def between(cls, before: Stored, after: Stored) -> Self:
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        return cls({key: before.get(key) for key in keys}, {key: after.get(key) for key in keys})

    def redone(self, stored: Stored) -> Stored:
        return {key: value for key, value in (stored | self.after).items() if value is not None}

    def undone(self, stored: Stored) -> Stored:
        return dict(reverted(stored, self.before, self.after))


def reverted(now: Any, before: Any, after: Any) -> Any:
    """A value, less the change that took `before` to `after`. Later changes to it are kept."""
    if now == after:
        return before
    if before == after:
        return now
    match before if after is None else after:
        case int():
            return on_track((now or 0) + (before or 0) - (after or 0))
        case list():
            now, before, after = now or [], before or [], after or []
            kept = [each for each in now if each in before or each not in after]
            return kept + [each for each in before if each not in after and each not in kept]
        case dict():
            now, before, after = now or {}, before or {}, after or {}
            values = {k: reverted(now.get(k), before.get(k), after.get(k)) for k in now | before}
            return {key: value for key, value in values.items() if value is not None}
    return now


def on_track(amount: int) -> int:
    return max(0, min(amount, MAX_HARM))


@dataclass(frozen=True)
class Played(Generic[S]):
    """The state after an action, and what to tell the player."""

    state: S
    words: str
    undo: str = ""  # what the tracker's Undo calls it; without this, Undo does not offer it
    warns: bool = False
    entry: Entry[Any] | None = None  # a lasting result, which goes in the ledger
    result: Any = None  # a roll that the action made or changed


@dataclass(frozen=True)
class PlayAction(Generic[T, S]):
    """One thing that happens in play. Its fields hold all it needs, dice rolls included."""

    do: ClassVar[str] = ""  # with a name, a button can send it as "action=<do>&<field>=..."
    in_creation: ClassVar[bool] = False  # an unfinished character may do it too

    def apply(self, sheet: T, state: S) -> Played[S]:
        """Raises a Refusal if the rules forbid it."""
        raise NotImplementedError


def play(sheet: T, state: S, action: PlayAction[T, S]) -> tuple[Played[S], Reverse]:
    played = action.apply(sheet, state)
    return played, Reverse.between(vars(state), vars(played.state))
