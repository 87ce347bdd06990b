"""Changes to a character's health, of which the last few can be undone in turn."""

import secrets
from typing import Annotated, Any

from django import forms
from pydantic import Field

from characters.actions import Action, Stale
from characters.builders import Builder, Change, Play
from characters.controls import Control, act
from characters.parties.marks import check_undoable

HURTS = "hurts"  # in Character.play
MOST_KEPT = 10
MAX_HARM = 999  # in one blow, and on a track
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_HARM)]


def hurt(play: Play, words: str, entry: str = "", **values: Any) -> Play:
    """The play state with new values. `entry` is the uid of a ledger entry that goes with them."""
    before = {key: play.get(key) for key in values}
    record = {"id": secrets.token_hex(4), "words": words, "before": before}
    records = [*play.get(HURTS, ()), record | ({"entry": entry} if entry else {})]
    return play | values | {HURTS: records[-MOST_KEPT:]}


def undo_control(play: Play) -> Control | None:
    if not play.get(HURTS):
        return None
    last = play[HURTS][-1]
    sends = act(action="undo-hurt", id=last["id"])
    return Control("undo-hurt", sends, "Undo", "", "undo", last["words"], repeats=True)


class UndoHurt(Action[Builder[Any]]):
    stage = "play"

    id = forms.CharField()

    def perform(self, builder: Builder[Any]) -> Change:
        play, draft = builder.play, builder.draft
        *earlier, last = play.get(HURTS) or [{"id": ""}]
        if last["id"] != self.cleaned_data["id"]:
            raise Stale("That is no longer the latest change.")
        play |= last["before"] | {HURTS: earlier}
        fields = {"play": {key: value for key, value in play.items() if value is not None}}
        line = next((each for each in draft.lines if each.uid == last.get("entry")), None)
        if line:
            check_undoable(draft.dropped_in(draft.undo(line).draft.replay))
        return Change(f"Undid {last['words']}.", draft.undo(line).draft if line else None, fields)
