"""A saved ledger as something to edit: add, rewrite and undo, each giving a new ledger."""

import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Self, TypeVar

from rules.engine.entries import B, Entry, Offer, Raw, judge
from rules.engine.problems import Code, Refusal
from rules.engine.replay import Line, Replay

D = TypeVar("D")
E = TypeVar("E")


def stamped(raw: Raw) -> Raw:
    """An entry with the uid that it keeps wherever it moves in its ledger."""
    return raw | {"uid": secrets.token_hex(6)}


@dataclass(frozen=True)
class Revision(Generic[D]):
    """The draft after an edit, and in words what else the edit takes away."""

    draft: D
    lost: list[str]


class Draft(ABC, Generic[B]):
    def __init__(self, replay: Replay[B]) -> None:
        self.replay = replay
        self.build = replay.build
        self.lines = replay.lines

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def settle(self, ledger: list[Raw]) -> Revision[Self]:
        """Make an edited ledger legal again, keeping all of it that can be kept."""

    @abstractmethod
    def given_back(self, after: Self) -> str:
        """In words, how much more another draft has left to spend than this one."""

    @cached_property
    def ledger(self) -> list[Raw]:
        return [line.raw for line in self.lines]

    def offer(self, entry: Entry[B]) -> Offer[B]:
        return judge(self.build, entry)

    def refund(self, line: Line[B]) -> int:
        """What undoing this line alone gives back."""
        return line.price

    def line(self, uid: str) -> Line[B]:
        for line in self.lines:
            if line.uid == uid:
                return line
        raise Refusal(Code.UNKNOWN, "That has already been undone.")

    def lines_of(self, kind: type[E]) -> list[tuple[Line[B], E]]:
        return [(line, line.entry) for line in self.lines if isinstance(line.entry, kind)]

    def add(self, entry: Entry[B]) -> Self:
        offer = self.offer(entry)
        if offer.refusal:
            raise offer.refusal
        return self.settle([*self.ledger, stamped(entry.raw())]).draft

    def undo(self, line: Line[B]) -> Revision[Self]:
        return self.settle([raw for raw in self.ledger if raw is not line.raw])

    def rewrite(self, line: Line[B] | None, entry: Entry[B]) -> Revision[Self]:
        """Put an entry in the place of a line, if there is one, under the same uid."""
        if line is None:
            return self.settle([*self.ledger, stamped(entry.raw())])
        new = entry.raw() | {"uid": line.uid}
        return self.settle([new if raw is line.raw else raw for raw in self.ledger])

    def dropped_in(self, other: Replay[B]) -> list[Line[B]]:
        kept = {line.uid for line in other.lines}
        return [line for line in self.lines if line.uid not in kept]
