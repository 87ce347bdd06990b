"""Keys that a party puts on ledger entries, which their owner then cannot undo alone."""

from collections.abc import Iterable
from typing import Any

from rules.engine.problems import Code, Refusal
from rules.engine.replay import Line

HOUSE = "house"
HANDOVER = "handover"  # undoing one side of it would make something from nothing
MARKS = {
    HOUSE: ("House rule", "comes from your party's house rules"),
    HANDOVER: ("Handed over", "went between two characters, and can only be handed back"),
}


def mark_of(line: Line[Any]) -> str:
    return next((name for key, (name, _) in MARKS.items() if line.raw.get(key)), "")


def check_undoable(lines: Iterable[Line[Any]]) -> None:
    for line in lines:
        for key, (_, why) in MARKS.items():
            if line.raw.get(key):
                raise Refusal(Code.REQUIREMENT, f"“{line.title}” would be undone, but it {why}.")
