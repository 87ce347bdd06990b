"""What a player does about the entries of a file that the rules refused."""

from dataclasses import replace
from typing import Any

from django import forms

from characters.builder import Builder, Change
from characters.forms import Action
from characters.games import game_of
from rules.engine.play import reverted
from rules.engine.problems import Code, Refusal, Stale, counted
from rules.engine.salvage import retried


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
        # Restored entries regain the play state that the file gave them, such as being equipped.
        fitted, wanted = game_of(builder).tracker.fitted, builder.wizard.unrepaired or {}
        without, with_them = fitted(builder.draft, wanted), fitted(found.draft, wanted)
        play = reverted(builder.character.play, with_them, without)
        wizard = builder.wizard if left else replace(builder.wizard, unrepaired=None)
        fields = {"refused": found.refused, "play": play}
        return Change(summary, draft, fields, warns=bool(left), restores=True, wizard=wizard)


class Discard(Action[Builder[Any]]):
    """Discards one refused entry, or with no `uid`, every refused entry."""

    stage = "any"

    uid = forms.CharField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        uid, refused = self.cleaned_data["uid"], builder.character.refused
        kept = [each for each in refused if uid and each["entry"]["uid"] != uid]
        if len(kept) == len(refused):
            raise Stale("That has already been discarded or repaired.")
        gone = [each["name"] for each in refused if each not in kept]
        what = gone[0] if uid else counted(len(refused), "item")
        text = "It will be gone from this character, and from its file."
        self.confirm(f"Discard {what}?", text, "Discard")
        return Change(f"Discarded {what}.", fields={"refused": kept})
