"""Turning a ledger into a build, one entry at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Self

from rules.engine.entries import B, Entry, Raw, judge, parse
from rules.engine.problems import Finding, Refusal


@dataclass(slots=True)
class Line(Generic[B]):
    """An accepted entry, with what it gave and what it cost at its place in the ledger."""

    raw: Raw
    entry: Entry[B]
    title: str
    price: int

    @property
    def uid(self) -> str:
        return str(self.raw.get("uid", ""))

    @property
    def cost(self) -> str:
        return self.entry.cost(self.price)


class Replay(Generic[B]):
    def __init__(self, build: B, kinds: Mapping[str, type[Entry[B]]]) -> None:
        self.build = build
        self.kinds = kinds
        self.lines: list[Line[B]] = []
        self.problems: list[Finding] = []
        self.warnings: list[Finding] = []

    def enter(self, raw: Raw) -> None:
        """Apply one entry, or raise its Refusal and leave the build as it was."""
        entry = parse(self.kinds, raw)
        offer = judge(self.build, entry)
        if offer.refusal:
            raise offer.refusal
        place = self._next_place()
        self.warnings += (Finding(place, *warning) for warning in entry.warnings(self.build))
        entry.apply(self.build, offer.price)
        self.lines.append(Line(raw, entry, offer.title, offer.price))

    def run(self, ledger: Iterable[Raw]) -> Self:
        """Enter a whole ledger. A refused entry is reported and skipped."""
        for raw in ledger:
            try:
                self.enter(raw)
            except Refusal as refusal:
                self.problems.append(Finding(self._next_place(), refusal.code, refusal.message))
        return self

    def _next_place(self) -> int:
        return len(self.lines) + len(self.problems)
