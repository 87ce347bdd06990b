"""The play state of a file. Pages trust what is stored, so each key must have its shape."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import Field, ValidationError
from typing_extensions import TypedDict

from rules.engine.draft import FINISH, Draft, stamped
from rules.engine.entries import MAX_AMOUNT, Raw, parse
from rules.engine.files import MAX_ENTRIES
from rules.engine.play import Stored, adapter
from rules.engine.problems import Refusal
from rules.engine.salvage import WAITS, Refused, named, salvage
from rules.engine.undo import MOST_OLDER, MOST_RECENT, RECORDS, UndoRecord


class AnyEntry(TypedDict, extra_items=Any):  # type: ignore[call-arg]
    do: Any


class HeldEntry(TypedDict):
    entry: AnyEntry
    was: str
    price: Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


class HeldPlay(TypedDict):
    entries: Annotated[list[HeldEntry], Field(min_length=1, max_length=MAX_ENTRIES)]
    play: dict[str, Any]
    ledger: Annotated[list[AnyEntry], Field(max_length=MAX_ENTRIES)]


UndoRecords = Annotated[list[UndoRecord], Field(max_length=MOST_RECENT + MOST_OLDER)]


def checked(shapes: Mapping[str, Any], given: Mapping[str, Any], remarks: list[str]) -> Stored:
    play = {}
    for key, shape in {**shapes, RECORDS: UndoRecords}.items():
        if given.get(key) is not None:
            try:
                play[key] = adapter(shape).validate_python(given[key])
            except ValidationError as invalid:
                remarks.append(f"{key!r} is left out. {_cause(invalid)}")
    for record in play.get(RECORDS, ()):
        for side in record.keys() & {"before", "after"}:
            values = {key: value for key, value in record[side].items() if key in shapes}
            record[side] = dict.fromkeys(values) | checked(shapes, values, [])
    return play


def held(
    shapes: Mapping[str, Any],
    draft: Draft[Any],
    given: object,
    with_uid: Callable[[Raw], Raw],
    remarks: list[str],
) -> tuple[Stored, list[Refused]]:
    """A file's set-aside data, checked. If it cannot be resumed, its entries go to repair."""
    try:
        aside = adapter(HeldPlay).validate_python(given)
    except ValidationError as invalid:
        remarks.append(f"'held' is left out. {_cause(invalid)}")
        return {}, []
    raws = [with_uid(each["entry"]) for each in aside["entries"]]
    try:
        tidy = [draft.tidied(raw, parse(draft.replay.kinds, raw)) for raw in raws]
    except Refusal:
        tidy = []
    if draft.finished or not tidy or tidy[0]["do"] != FINISH:
        after = draft.lines[-1].uid if draft.lines else ""
        return {}, [Refused(entry=e, after=after, name=named(e), problem=WAITS) for e in raws]
    # An entry of the ledger saved at reopening keeps its uid only if the live ledger has it too.
    free = {line.uid for line in draft.lines}

    def as_in_ledger(raw: Raw) -> Raw:
        if isinstance(raw.get("uid"), str) and raw["uid"] in free:
            free.remove(raw["uid"])
            return raw
        return stamped(raw)

    return {
        "entries": [e | {"entry": raw} for e, raw in zip(aside["entries"], tidy, strict=True)],
        "play": checked(shapes, aside["play"], remarks),
        "ledger": salvage(draft, map(as_in_ledger, aside["ledger"])).draft.ledger,
    }, []


def _cause(invalid: ValidationError) -> str:
    return invalid.errors()[0]["msg"].replace("Input", "It", 1) + "."
