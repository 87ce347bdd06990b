"""Turning a ledger into a build, one entry at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Self

from rules.engine.entries import B, Entry, Offer, Purchase, Raw, judge, parse
from rules.engine.problems import Finding, Refusal


@dataclass(slots=True)
class Line(Generic[B]):
    """An accepted entry, with what it gave and what it cost at its place in the ledger."""

    raw: Raw
    entry: Entry[B]
    title: str
    price: int
    list_price: int | None = None  # under this release; None unless the entry is a Purchase

    @property
    def uid(self) -> str:
        return str(self.raw.get("uid", ""))

    @property
    def cost(self) -> str:
        """The price in words, or "" for an item that was found or given."""
        return "" if self.raw.get("paid") == 0 else self.entry.cost(self.price)

    @property
    def priced(self) -> str:
        return f"{self.title} ({self.cost})" if self.cost else self.title

    @property
    def note(self) -> str:
        """The player's or GM's reason for the entry. Any kind of entry may have one."""
        note = self.raw.get("note")
        return note.strip() if isinstance(note, str) else ""


class Replay(Generic[B]):
    def __init__(self, build: B, kinds: Mapping[str, type[Entry[B]]]) -> None:
        self.build = build
        self.kinds = kinds
        self.lines: list[Line[B]] = []
        self.problems: list[Finding] = []
        self.warnings: list[Finding] = []

    def enter(self, raw: Raw) -> None:
        """Apply one entry, or raise its Refusal and leave the build as it was."""
        offer = judge(self.build, parse(self.kinds, raw))
        if offer.refusal:
            raise offer.refusal
        self.accept(raw, offer)

    def adopt(self, raw: Raw) -> None:
        """Enter an entry from a file or another release, and drop the keys of its `record`.

        The release already says what was bought. `listed` is kept only if it differs from today's
        price, since a draft's prices must be free to change as its entries are reordered.
        """
        entry = parse(self.kinds, raw)
        offer = judge(self.build, entry)
        if offer.refusal:
            raise offer.refusal
        redundant = entry.record(self.build).keys() & raw.keys()
        if isinstance(entry, Purchase) and entry.listed == entry.list_price(self.build):
            redundant.add("listed")
        if redundant:
            self.enter({key: value for key, value in raw.items() if key not in redundant})
        else:
            self.accept(raw, offer)

    def repeat(self, line: Line[B]) -> None:
        """Apply another replay's line, unless it is now refused, or is `exact` and has changed."""
        offer = judge(self.build, line.entry)
        changed = line.entry.exact and (offer.title, offer.price) != (line.title, line.price)
        if not (offer.refusal or changed):
            self.accept(line.raw, offer)

    def copy(self) -> Self:
        twin = type(self)(self.build.copy(), self.kinds)
        twin.lines, twin.warnings = list(self.lines), list(self.warnings)
        return twin

    def run(self, ledger: Iterable[Raw]) -> Self:
        """Enter a whole ledger. A refused entry is reported and skipped."""
        for raw in ledger:
            try:
                self.enter(raw)
            except Refusal as refusal:
                self.problems.append(Finding(self._next_place(), refusal.code, refusal.message))
        return self

    def accept(self, raw: Raw, offer: Offer[B]) -> None:
        entry, place = offer.entry, self._next_place()
        self.warnings += (Finding(place, *warning) for warning in entry.warnings(self.build))
        line = Line(raw, entry, offer.title, offer.price)
        if isinstance(entry, Purchase):
            plain = entry.paid is None and entry.listed is None
            line.list_price = offer.price if plain else entry.list_price(self.build)
        entry.apply(self.build, offer.price)
        self.lines.append(line)

    def _next_place(self) -> int:
        return len(self.lines) + len(self.problems)
