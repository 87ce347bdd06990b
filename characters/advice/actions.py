"""Finish for me, its one undo, and the switch for previews."""

from random import Random
from typing import Any

from django import forms

from characters.actions import DICE, Action, Question, Stale
from characters.advice.previews import PREVIEWS
from characters.builders import Builder, Change
from characters.controls import Control, act
from characters.parties.marks import HOUSE
from rules.engine.advice import Brief, Plan
from rules.engine.draft import Draft
from rules.engine.entries import parse
from rules.engine.problems import Code, Refusal

FINISH_FOR_ME = "finish-for-me"
BEFORE = "before"  # in Character.wizard: all that finishing for the player replaced


class SwitchPreviews(Action[Builder[Any]]):
    stage = "any"

    on = forms.BooleanField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        on = self.cleaned_data["on"]
        words = "Tap a price to see what it would change." if on else "A tap buys at once."
        return Change(words, fields={"wizard": builder.character.wizard | {PREVIEWS: on}})


class FinishForMe(Action[Builder[Any]]):
    """The preview and the answer draw the same choices from one seed."""

    seed = forms.IntegerField(required=False)
    seen = forms.CharField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        character, seed = builder.character, self.cleaned_data["seed"]
        if builder.held:
            raise Refusal(Code.OUT_OF_ORDER, "Creation was reopened, so finish it from the review.")
        seed = DICE.getrandbits(32) if seed is None else seed
        advisor = builder.advisor(
            Brief(
                taste=Random(seed),
                dice=builder.creation_dice,
                barred=builder.barred,
                housed=lambda draft: builder.table.housed(draft, builder.house),
                pending=builder.pending,
                play=builder.play,
            )
        )
        plan = advisor.complete(builder.draft)
        state = f"{character.revision} {character.release_id} {len(builder.pending)}"
        if self.cleaned_data["seen"] != state:
            raise self._preview(builder, plan, self.again(seed=seed, seen=state))
        name = character.name or plan.name
        before = {
            "revision": character.revision + 1,
            "ledger": character.ledger,
            "play": character.play,
            "named": "" if character.name else name,
            "pending": character.wizard.get(builder.pending_key, []),
        }
        wizard = character.wizard | {BEFORE: before, builder.pending_key: []}
        fields = {"name": name, "play": builder.play | plan.play, "wizard": wizard}
        return Change(f"{name} is finished.", advisor.finish(plan.draft), fields)

    def _preview(self, builder: Builder[Any], plan: Plan[Any], again: str) -> Question:
        had, outline = {line.uid: line.raw for line in builder.draft.lines}, dict[str, str]()
        for line in plan.draft.lines:
            if had.get(line.uid) != line.raw and not line.raw.get(HOUSE):
                heading = builder.headings.get(line.entry.do, "Also")
                detail = line.entry.detail(plan.draft.build)
                words = f"{line.title} ({detail})" if detail else line.title
                outline[heading] = f"{outline[heading]}; {words}" if heading in outline else words
        who = builder.supposing(plan.draft, plan.play).concept
        changed = "The character has changed since you were asked." * bool(
            self.cleaned_data["seen"]
        )
        adding = "What you chose stays, and this is added; ask again for another idea."
        adding = adding if outline else "There is nothing left to add."
        return Question(
            f"Finish as {builder.character.name or plan.name}, {who}?",
            f"{adding} You can undo it in one tap.",
            "Finish for me",
            again,
            _displaced(builder, plan.draft),
            outline=outline,
            error=changed,
        )


def _displaced(builder: Builder[Any], draft: Draft[Any]) -> list[str]:
    kept = {line.uid for line in draft.lines}
    waiting = (raw for raw in builder.pending if isinstance(raw, dict) and raw["uid"] not in kept)
    return [
        *(f"{line.priced} is refunded." for line in builder.draft.dropped_in(draft.replay)),
        *(
            f"{parse(draft.replay.kinds, raw).title(draft.build)} no longer fits."
            for raw in waiting
        ),
    ]


class Unfinish(Action[Builder[Any]]):
    stage = "play"

    def perform(self, builder: Builder[Any]) -> Change:
        if not unfinish_button(builder):
            raise Stale("The character has changed since it was finished. Reopen creation instead.")
        character, wizard = builder.character, dict(builder.character.wizard)
        before = wizard.pop(BEFORE)
        fields = {
            "name": "" if character.name == before["named"] else character.name,
            "play": before["play"],
            "wizard": wizard | {builder.pending_key: before["pending"]},
        }
        draft = type(builder.draft)(builder.draft.blank().run(before["ledger"]))
        return Change("Your draft is as you left it.", draft, fields)


def unfinish_button(builder: Builder[Any]) -> Control | None:
    if builder.character.wizard.get(BEFORE, {}).get("revision") != builder.character.revision:
        return None
    return Control("unfinish", act(action="unfinish"), "Undo", "Finish for me", "undo")
