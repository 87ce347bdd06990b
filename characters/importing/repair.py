"""What a player does about the entries of a file that the rules refused."""

from typing import Any

from django import forms

from characters.forms import Action, Stale
from characters.games import Builder, Change
from rules.engine.draft import Draft
from rules.engine.problems import Code, Refusal, counted
from rules.engine.salvage import retried
from rules.engine.undo import reverted

UNREPAIRED = "unrepaired"  # in Character.wizard: the play state of the file, whole


class TryAgain(Action[Builder[Any]]):
    stage = "any"

    def perform(self, builder: Builder[Any]) -> Change:
        if builder.held:
            raise Refusal(Code.OUT_OF_ORDER, "Finish the reopened creation first.")
        before = builder.character.refused
        found = retried(builder.draft, before)
        back, left = len(before) - len(found.refused), len(found.refused)
        summary = f"Put {back} back, with {left} still to repair." if left else "All repaired."
        draft = found.draft if back else None
        fields = {"refused": found.refused} | _as_in_the_file(builder, found.draft, bool(left))
        return Change(summary, draft, fields, warns=bool(left), restores=True)


def _as_in_the_file(builder: Builder[Any], draft: Draft[Any], more: bool) -> dict[str, Any]:
    """What comes back is equipped or committed as a fresh import would have it."""
    wizard = dict(builder.character.wizard)
    wanted = wizard.get(UNREPAIRED, {}) if more else wizard.pop(UNREPAIRED, {})
    without, with_them = (builder.play_after(each, wanted) for each in (builder.draft, draft))
    return {"play": reverted(builder.play, with_them, without), "wizard": wizard}


class Discard(Action[Builder[Any]]):
    """One entry, or with no `uid`, all of them."""

    stage = "any"

    uid = forms.CharField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        uid, refused = self.cleaned_data["uid"], builder.character.refused
        kept = [each for each in refused if uid and each["entry"]["uid"] != uid]
        if len(kept) == len(refused):
            raise Stale("That has already been discarded or repaired.")
        what = (
            next(e["name"] for e in refused if e not in kept)
            if uid
            else counted(len(refused), "item")
        )
        change = Change(f"Discarded {what}.", fields={"refused": kept})
        text = "It will be gone from this character, and from its file."
        return self.asked(f"Discard {what}?", text, "Discard", forms.Form, lambda _: change)
