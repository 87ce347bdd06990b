"""Wounds, strain and Critical Injuries."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms

from characters.darksun.builder import MAX_INJURIES, DarkSunBuilder
from characters.forms import DICE, Action, Stale
from characters.games import Change, Play
from rules.darksun.articles import injuries_in_order, injury_range
from rules.darksun.engine.creation.entries.grants import Grant
from rules.darksun.engine.play import harm
from rules.darksun.engine.rulebook import CHARACTERISTICS, CriticalInjury, Rulebook
from rules.engine.explained import Total
from rules.engine.problems import Code, Refusal, counted
from rules.engine.undo import MAX_HARM
from rules.engine.wording import signed

TRACKS = [("wounds", "Wounds"), ("strain", "Strain")]


def moved(play: Play, track: str, amount: int) -> int:
    return int(max(0, min(play.get(track, 0) + amount, MAX_HARM)))


def _amount(track: str, amount: int) -> str:
    return counted(amount, "wound") if track == "wounds" else f"{amount} strain"


def suffered(builder: DarkSunBuilder, track: str, amount: int, cause: str = "") -> Change:
    """Move a track by some amount, and say where that leaves it."""
    play, sheet = builder.play, builder.sheet
    now = moved(play, track, amount)
    threshold = (sheet.wound_threshold if track == "wounds" else sheet.strain_threshold).value
    summary = f"{cause} {track.title()}: {now} of {threshold}.".strip()
    change = now - play.get(track, 0)
    if not change:
        return Change(summary)
    down = now > threshold and change > 0
    summary += " That is past your threshold: you are out of the fight." * down
    words = ("+" if change > 0 else "−") + _amount(track, abs(change))
    return Change(summary, fields={"play": play | {track: now}}, warns=down, undo=words)


def _sum(total: Total) -> str:
    first, *rest = (part for part in total.parts if not part.source.startswith("At least"))
    terms = (f"{part.source} {signed(int(part.amount))}" for part in rest)
    return ", ".join([f"{first.source} {first.amount}", *terms])


class Track(Action[DarkSunBuilder]):
    """Sent as a difference, so that two devices add up."""

    stage = "play"

    track = forms.ChoiceField(choices=TRACKS)
    by = forms.IntegerField(min_value=-MAX_HARM, max_value=MAX_HARM)

    def perform(self, builder: DarkSunBuilder) -> Change:
        return suffered(builder, self.cleaned_data["track"], self.cleaned_data["by"])


class TakeHit(Action[DarkSunBuilder]):
    stage = "play"

    track = forms.ChoiceField(choices=TRACKS)
    damage = forms.IntegerField(min_value=0, max_value=MAX_HARM)
    pierce = forms.IntegerField(min_value=0, max_value=MAX_HARM, required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        track, damage = self.cleaned_data["track"], self.cleaned_data["damage"]
        pierce = self.cleaned_data["pierce"] or 0
        soak = harm.soak_against(builder.sheet, pierce)
        taken = harm.damage_taken(builder.sheet, damage, pierce)
        how = f" ({_sum(soak)})" if len(soak.parts) > 1 else ""
        cause = f"{damage} damage less {soak.value} soak{how} is {_amount(track, taken)}."
        return suffered(builder, track, taken, cause)


class InjuryForm(forms.Form):
    injury = forms.ChoiceField()
    bonus = forms.IntegerField(
        label="Added to the roll by the attack",
        help_text="Such as 10 for each rating of Vicious.",
        min_value=-MAX_HARM,
        max_value=MAX_HARM,
        required=False,
    )
    characteristic = forms.ChoiceField(
        label="If it lowers a characteristic",
        choices=[("", "Roll for which"), *CHARACTERISTICS.items()],
        required=False,
    )

    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        table = (each for each in injuries_in_order(book) if not each.retired)
        picks = [(each.slug, f"{injury_range(each)} {each.name}") for each in table]
        self.fields["injury"] = forms.ChoiceField(choices=[("", "Roll it"), *picks], required=False)


class SufferInjury(Action[DarkSunBuilder]):
    stage = "play"

    def perform(self, builder: DarkSunBuilder) -> Change:
        if len(builder.injuries) >= MAX_INJURIES:
            message = f"A sheet holds {MAX_INJURIES} Critical Injuries. Heal one first."
            raise Refusal(Code.OVER_LIMIT, message)

        def suffer(answers: dict[str, Any]) -> Change:
            if slug := answers["injury"]:
                injury = builder.book.critical_injuries[slug]
                return _injured(builder, injury, answers["characteristic"])
            roll = harm.injury_roll(builder.sheet, DICE.randint(1, 100), answers["bonus"] or 0)
            injury = harm.injury_at(builder.sheet, roll.value)
            change = _injured(builder, injury, answers["characteristic"])
            how = f" ({_sum(roll)})" if len(roll.parts) > 1 else ""
            return replace(change, summary=f"Rolled {roll.value}{how}. {change.summary}")

        text = "Roll it here, with your unhealed injuries and talents counted, or pick it."
        form = partial(InjuryForm, builder.book)
        return self.asked("A Critical Injury", text, "Suffer it", form, suffer)


def _injured(builder: DarkSunBuilder, injury: CriticalInjury, characteristic: str) -> Change:
    play, draft, summary = builder.play, None, f"Critical Injury: {injury.name}."
    record = {"id": secrets.token_hex(4), "injury": injury.slug}
    if loss := harm.characteristic_loss(injury):
        slug = record["characteristic"] = characteristic or harm.stricken(DICE)
        summary += f" It strikes your {CHARACTERISTICS[slug]}."
        loss = min(loss, builder.build.characteristics[slug] - 1)
        if loss > 0 and not injury.lasting:
            draft = builder.draft.add(Grant(characteristic=slug, amount=-loss), injury.name)
    values: dict[str, Any] = {"injuries": [*builder.injuries, record]}
    if injury.strain:
        values["strain"] = moved(play, "strain", injury.strain)
        summary += f" It costs {injury.strain} strain."
    return Change(summary, draft, {"play": play | values}, warns=True, undo=injury.name)


class HealInjury(Action[DarkSunBuilder]):
    stage = "play"

    id = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        healed = next((e for e in builder.injuries if e["id"] == self.cleaned_data["id"]), None)
        if healed is None:
            raise Stale("That injury is already healed.")
        name = builder.book.critical_injuries[healed["injury"]].name
        left = [each for each in builder.injuries if each is not healed]
        play = builder.play | {"injuries": left}
        return Change(f"{name} is healed.", fields={"play": play}, undo=f"healing {name}")
