"""The "Finish for me" button, and the switch that previews each purchase."""

from dataclasses import replace
from random import Random
from typing import Any

from django import forms

from characters.actions import previews
from characters.actions.changes import restorable
from characters.builder import Builder, Change
from characters.details import version
from characters.forms import DICE, Action, Question
from characters.games import game_of
from rules.engine.advice import Brief, Plan
from rules.engine.draft import Draft
from rules.engine.entries import Purchase, parse
from rules.engine.party_entries import HOUSE
from rules.engine.problems import Code, Refusal

FINISH_FOR_ME = "finish-for-me"
ADVISED = "The advisor finished this character for you."


class SwitchPreviews(Action[Builder[Any]]):
    stage = "any"

    on = forms.BooleanField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        on = self.cleaned_data["on"]
        words = "Tap a price to see what it would change." if on else "A tap buys at once."
        return Change(words, wizard=replace(builder.wizard, previews=on))


class FinishForMe(Action[Builder[Any]]):
    """The advisor completes a draft. One seed makes the saved choices match their preview."""

    seed = forms.IntegerField(required=False)
    seen = forms.CharField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        character, seed = builder.character, self.cleaned_data["seed"]
        if builder.held:
            raise Refusal(Code.OUT_OF_ORDER, "Creation was reopened, so finish it from the review.")
        seed = DICE.getrandbits(32) if seed is None else seed
        game, house = game_of(builder), character.house_rules
        brief = Brief(
            taste=Random(seed),
            dice=character.creation_dice(),
            barred=builder.barred,
            housed=lambda draft: game.house.housed(draft, house),
            pending=builder.wizard.pending,
            state=builder.state,
        )
        advisor = game.advisor(brief)
        plan = advisor.complete(builder.draft)
        name, wizard = character.name or plan.name, replace(builder.wizard, pending=[])
        fields = {"name": name, "play": plan.play(character.play)}
        draft = advisor.finish(plan.draft)
        change = Change(f"{name} is finished.", draft, fields, bulk=ADVISED, wizard=wizard)
        state = version(repr((character.revision, restorable(builder), house)))
        if self.cleaned_data["seen"] != state:
            raise self._preview(builder, plan, change, self.again(seed=seed, seen=state))
        return change

    def _preview(
        self, builder: Builder[Any], plan: Plan[Any], change: Change, again: str
    ) -> Question:
        after = previews.outcome(builder, change)
        before, now = (game_of(each).wizard.summary(each)["funds"] for each in (builder, after))
        funds = [(a.name, a.shown, b.shown) for a, b in zip(before, now, strict=True)]
        outline, displaced = _additions(builder, after.draft), _displaced(builder, after.draft)
        text = "What you chose stays, and this is added; ask again for another idea."
        if displaced:
            text = "This is added, and the choices listed last make way for it."
        elif not outline:
            text = "There is nothing left to add."
        asked_before = self.cleaned_data["seen"]
        return Question(
            f"Finish as {change.fields['name']}, {after.concept}?",
            f"{text} You can undo it in one tap.",
            "Finish for me",
            again,
            displaced,
            changes=[each for each in funds if each[1] != each[2] and builder.origin],
            outline=outline | plan.outline,
            error="The character has changed since you were asked." if asked_before else "",
        )


def _additions(builder: Builder[Any], draft: Draft[Any]) -> dict[str, str]:
    had, added = {line.uid: line.raw for line in builder.draft.lines}, dict[str, list[str]]()
    for line in draft.lines[: draft.end_of_creation]:
        if had.get(line.uid) != line.raw and not line.raw.get(HOUSE):
            heading = game_of(builder).wizard.headings.get(line.entry.do, "Also")
            detail = line.entry.detail(draft.build)
            words = f"{line.title} ({detail})" if detail else line.title
            added.setdefault(heading, []).append(words)
    return {heading: "; ".join(words) for heading, words in added.items()}


def _displaced(builder: Builder[Any], draft: Draft[Any]) -> list[str]:
    """In words, the player's choices that `draft` drops or gives another rank or price."""
    kept, found = {line.uid: line for line in draft.lines}, []
    for line in builder.draft.lines:
        if line.uid not in kept:
            found.append(f"{line.priced} is dropped, and its price goes on the rest.")
        elif line.priced != kept[line.uid].priced and isinstance(line.entry, Purchase):
            found.append(f"{line.priced} becomes {kept[line.uid].priced}.")
    pending = (raw for raw in builder.wizard.pending if isinstance(raw, dict))
    waiting = (raw for raw in pending if raw["uid"] not in kept)
    titles = (parse(draft.replay.kinds, raw).title(draft.build) for raw in waiting)
    return found + [f"{title} no longer fits." for title in titles]
