"""Records of what each change did to the play state, from which it can be undone."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from characters.display.controls import Control, act
from characters.games import Play
from rules.engine.entries import NUMBER

HURTS = "hurts"  # in Character.play, the oldest first
MOST_RECENT = 10  # that the tracker can step back through
MOST_OLDER = 90  # that are kept for the sake of their ledger entries
MAX_HARM = 999  # in one blow, and on a track
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_HARM), NUMBER]


class Hurt(TypedDict):
    id: str
    words: str  # for the tracker's Undo; with none, only undoing its entry reverses it
    before: dict[str, Any]
    after: NotRequired[dict[str, Any]]  # files and characters from 0.1.0 lack it
    entry: NotRequired[str]  # the uid of the ledger entry that it came with
    roll: NotRequired[Annotated[int, Field(ge=1, le=2**62)]]  # the one that it paid to change


def recorded(before: Play, after: Play, words: str, entry: str, roll: int | None = None) -> Play:
    """The later play state, with a record of how it differs from the earlier."""
    keys = [key for key in before | after if before.get(key) != after.get(key)]
    record = Hurt(
        id=secrets.token_hex(4),
        words=words,
        before={key: before.get(key) for key in keys},
        after={key: after.get(key) for key in keys},
    )
    if entry:
        record["entry"] = entry
    if roll:
        record["roll"] = roll
    records = [*after.get(HURTS, ()), record]
    recent = [each for each in records if each["words"]][-MOST_RECENT:]
    needed = (each for each in records if "entry" in each or _cleared(each))
    older = [each for each in needed if each not in recent][-MOST_OLDER:]
    return after | {HURTS: [each for each in records if each in recent or each in older]}


def undone(play: Play, records: Iterable[Hurt]) -> Play:
    """The play state without what these records did, and without them."""
    for record in reversed(list(records)):
        play = _without(play, record)
    return play


def _without(play: Play, record: Hurt) -> Play:
    before = dict(record["before"])
    after = dict(record.get("after", {key: play.get(key) for key in before}))
    place, later = play[HURTS].index(record), []
    for each in play[HURTS][place + 1 :]:
        # What a new session has cleared is no longer in the play state, but in that one's record.
        keys = _cleared(each) & before.keys() & after.keys()
        was = {k: reverted(each["before"].get(k), before.pop(k), after.pop(k)) for k in keys}
        later.append(each | {"before": each["before"] | was})
    return dict(reverted(play, before, after)) | {HURTS: play[HURTS][:place] + later}


def _cleared(record: Hurt) -> set[str]:
    """The counts that it started afresh."""
    return {
        k for k, now in record.get("after", {}).items() if now == {} and record["before"].get(k)
    }


def reverted(now: Any, before: Any, after: Any) -> Any:
    """A value, less the change that took `before` to `after`. What changed since is kept."""
    if now == after:
        return before
    if before == after:
        return now
    match before if after is None else after:
        case int():
            return max(0, min((now or 0) + (before or 0) - (after or 0), MAX_HARM))
        case list():
            now, before, after = now or [], before or [], after or []
            kept = [each for each in now if each in before or each not in after]
            return kept + [each for each in before if each not in after and each not in kept]
        case dict():
            now, before, after = now or {}, before or {}, after or {}
            values = {k: reverted(now.get(k), before.get(k), after.get(k)) for k in now | before}
            return {key: value for key, value in values.items() if value is not None}
    return now


def latest(play: Play) -> Hurt | None:
    """The one that the tracker would undo."""
    return next((each for each in reversed(play.get(HURTS, ())) if each["words"]), None)


def undo_control(play: Play) -> Control | None:
    if not (last := latest(play)):
        return None
    sends = act(action="undo-hurt", id=last["id"])
    return Control("undo-hurt", sends, "Undo", "", "undo", last["words"], repeats=True)
