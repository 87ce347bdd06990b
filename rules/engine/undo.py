"""Undo records: the reverse of each recent change, kept beside the play state."""

import secrets
from collections.abc import Iterable
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from rules.engine.play import Reverse, Stored, reverted

RECORDS = "hurts"  # their key in a stored play state and in a file; the oldest comes first
MOST_RECENT = 10  # that the tracker can step back through
MOST_OLDER = 90  # kept so that their ledger entries can still be undone


class UndoRecord(TypedDict):
    id: str
    words: str  # for the tracker's Undo; if empty, only undoing its entry reverses it
    before: Stored
    after: NotRequired[Stored]  # files and characters from 0.1.0 lack it
    entry: NotRequired[str]  # the uid of the ledger entry that came with the change
    roll: NotRequired[Annotated[int, Field(ge=1, le=2**62)]]  # the roll whose pips it spent


def records(play: Stored) -> list[UndoRecord]:
    return list(play.get(RECORDS, ()))


def recorded(before: Stored, after: Stored, words: str, entry: str, roll: int | None) -> Stored:
    """The later play state, with a record of how it differs from the earlier."""
    reverse = Reverse.between(before, after)
    record = UndoRecord(
        id=secrets.token_hex(4), words=words, before=reverse.before, after=reverse.after
    )
    if entry:
        record["entry"] = entry
    if roll:
        record["roll"] = roll
    every = [*records(after), record]
    recent = [each for each in every if each["words"]][-MOST_RECENT:]
    needed = (each for each in every if "entry" in each or _cleared(each))
    older = [each for each in needed if each not in recent][-MOST_OLDER:]
    return after | {RECORDS: [each for each in every if each in recent or each in older]}


def latest(play: Stored) -> UndoRecord | None:
    """The record that the tracker's Undo would reverse."""
    return next((each for each in reversed(records(play)) if each["words"]), None)


def undone(play: Stored, some: Iterable[UndoRecord]) -> Stored:
    """The play state without these records, and without the changes that they record."""
    for record in reversed(list(some)):
        play = _without(play, record)
    return play


def _without(play: Stored, record: UndoRecord) -> Stored:
    before = dict(record["before"])
    after = dict(record.get("after", {key: play.get(key) for key in before}))
    every, later = records(play), []
    place = every.index(record)
    for each in every[place + 1 :]:
        # A count that a new session has since cleared now lives only in that session's record.
        keys = _cleared(each) & before.keys() & after.keys()
        was = {k: reverted(each["before"].get(k), before.pop(k), after.pop(k)) for k in keys}
        later.append(each | {"before": each["before"] | was})
    return Reverse(before, after).undone(play) | {RECORDS: every[:place] + later}


def _cleared(record: UndoRecord) -> set[str]:
    """The keys whose counts the change emptied, as a new session does."""
    after = record.get("after", {})
    return {key for key, now in after.items() if now == {} and record["before"].get(key)}
