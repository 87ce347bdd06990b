"""A saved ledger as something to edit: add, rewrite and undo, each giving a new ledger."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Self, TypedDict, TypeVar

from rules.engine.catalog import Named
from rules.engine.entries import B, Entry, Offer, Raw, judge, parse
from rules.engine.problems import Code, Refusal, Replaced
from rules.engine.replay import Line, Replay

D = TypeVar("D")
E = TypeVar("E")

FINISH = "finish"  # in every game, the entry that ends creation


def stamped(raw: Raw) -> Raw:
    """An entry with the uid that it keeps wherever it moves in its ledger."""
    return raw | {"uid": secrets.token_hex(6)}


@dataclass(frozen=True)
class Revision(Generic[D]):
    """The draft after an edit, and in words what else the edit takes away."""

    draft: D
    lost: list[str]


class Held(TypedDict):
    """An entry that waits while creation is open again, and what it was called."""

    entry: Raw
    was: str
    price: int


class Draft(ABC, Generic[B]):
    def __init__(self, replay: Replay[B]) -> None:
        self.replay = replay
        self.build = replay.build
        self.lines = replay.lines

    @abstractmethod
    def blank(self) -> Replay[B]:
        """A replay of no entries, under the same rules."""

    @abstractmethod
    def settle(self, ledger: list[Raw]) -> Revision[Self]:
        """Make an edited ledger of creation legal again, keeping all of it that can be kept."""

    @abstractmethod
    def given_back(self, after: Self) -> str:
        """In words, how much more another draft has left to spend than this one."""

    @property
    def finished(self) -> bool:
        return self.build.finished

    @cached_property
    def end_of_creation(self) -> int:
        """The place of the entry that finished the character, or that would."""
        places = (place for place, line in enumerate(self.lines) if line.entry.do == FINISH)
        return next(places, len(self.lines))

    @cached_property
    def standing_warnings(self) -> list[str]:
        """Less the day-to-day ones of play, such as each award, which are the log's to tell."""
        standing = (line for line in self.lines if line.entry.stands(self.build))
        retired = dict.fromkeys(each.name for line in standing for each in self.retired_in(line))
        return [f"{name} is retired: you keep what you have." for name in retired] + [
            warning.message
            for warning in self.replay.warnings
            if (warning.entry or 0) < self.end_of_creation or warning.code == "custom"
        ]

    def retired_in(self, line: Line[B]) -> list[Named]:
        return [each for each in line.entry.content(self.build) if each and each.retired]

    def recorded(self, line: Line[B]) -> Raw:
        """An entry with what it took and its list price, as a file holds it."""
        listed = (
            {} if line.list_price is None else {"listed": line.raw.get("listed", line.list_price)}
        )
        return line.raw | line.entry.record(self.build) | listed

    def with_record(self, raw: Raw) -> Raw:
        """The same for an entry that is set aside, and so has no price yet."""
        try:
            return parse(self.replay.kinds, raw).record(self.build) | raw
        except Refusal:
            return raw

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

    @property
    def recent_lines(self) -> list[Line[B]]:
        """Those that a page offers to undo: in play, none from creation."""
        return self.lines[self.end_of_creation :] if self.finished else self.lines

    @cached_property
    def recent_uids(self) -> set[str]:
        return {line.uid for line in self.recent_lines}

    def recent_lines_of(self, kind: type[E]) -> list[tuple[Line[B], E]]:
        return [(line, line.entry) for line in self.recent_lines if isinstance(line.entry, kind)]

    def add(self, entry: Entry[B], note: str = "", **marks: bool) -> Self:
        raw = stamped(entry.raw()) | ({"note": note} if note else {}) | marks
        if self.finished or self.appends(entry):
            run = self.replay.copy()  # so a long ledger need not be replayed
            run.enter(raw)
            return type(self)(run)
        if refusal := self.offer(entry).refusal:
            raise refusal
        return self.settle([*self.ledger, raw]).draft

    def add_all(self, entries: Iterable[Entry[B]]) -> Self:
        """All of them or none. In creation they settle together, and so are paid for together."""
        new, run = [stamped(entry.raw()) for entry in entries], self.replay.copy()
        if not self.finished:
            run = self.settle([*self.ledger, *new]).draft.replay.copy()
        if lost := self.dropped_in(run):
            raise Refusal(Code.REQUIREMENT, f"That would take away {lost[0].title}.")
        entered = {line.uid for line in run.lines}
        for raw in new:
            if raw["uid"] not in entered:
                run.enter(raw)  # in creation, only to raise the reason that it was left out
        return type(self)(run)

    def appends(self, entry: Entry[B]) -> bool:
        """Whether an entry of creation can simply go last, as every entry of play does."""
        return False

    def undo(self, line: Line[B]) -> Revision[Self]:
        if not self.finished:
            return self.settle([raw for raw in self.ledger if raw is not line.raw])
        run = self.blank()
        for each in self.lines:
            if each is not line:
                run.repeat(each)
        if not run.build.finished:
            message = f"Creation needed {line.title}. Reopen creation to change it."
            raise Refusal(Code.REQUIREMENT, message)
        lost = [each.priced for each in self.dropped_in(run) if each is not line]
        return Revision(type(self)(run), lost)

    def tidied(self, raw: Raw, entry: Entry[B]) -> Raw:
        """An entry from a file as the site would have written it, since edits read its keys."""
        note = {"note": raw["note"]} if isinstance(raw.get("note"), str) else {}
        known = {key: value for key, value in entry.raw().items() if key in raw}
        return known | note | {"uid": raw["uid"]}

    def annotated(self, line: Line[B], note: str) -> Self:
        ledger = (raw | {"note": note} if raw is line.raw else raw for raw in self.ledger)
        return type(self)(self.blank().run(ledger))

    def reopened(self) -> tuple[Self, list[Held]]:
        """Creation as it ended, and all that came after. So earned XP is not there to spend."""
        end = self.end_of_creation
        held = [
            Held(entry=line.raw, was=line.priced, price=line.price) for line in self.lines[end:]
        ]
        return type(self)(self.blank().run(self.ledger[:end])), held

    def resumed(self, held: list[Held]) -> Revision[Self]:
        """Finish as before, and bring back what is still legal."""
        finish, *later = held
        run, lost = self.replay.copy(), []
        run.enter(finish["entry"])
        for each in later:
            try:
                run.enter(each["entry"])
            except Refusal as refusal:
                # It was legal once, and the refusal would name what is missing by its id.
                by_id = refusal.code == Code.UNKNOWN and not isinstance(refusal, Replaced)
                why = "What it needs is gone." if by_id else refusal.message
                lost.append(f"{each['was']} is dropped. {why}")
            else:
                if (now := run.lines[-1].priced) != each["was"]:
                    lost.append(f"{each['was']} becomes {now}.")
        return Revision(type(self)(run), lost)

    def rewrite(self, line: Line[B] | None, entry: Entry[B]) -> Revision[Self]:
        """Put an entry in the place of a line, if there is one, under the same uid."""
        if line is None:
            return self.settle([*self.ledger, stamped(entry.raw())])
        new = entry.raw() | {"uid": line.uid}
        return self.settle([new if raw is line.raw else raw for raw in self.ledger])

    def dropped_in(self, other: Replay[B]) -> list[Line[B]]:
        kept = {line.uid for line in other.lines}
        return [line for line in self.lines if line.uid not in kept]
