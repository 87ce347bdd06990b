"""The health track."""

from django import forms

from characters.forms import Action
from characters.games import Change
from characters.iroas.builder import IroasBuilder
from rules.engine.undo import MAX_HARM
from rules.iroas.engine.health import Harm


def _marked(builder: IroasBuilder, track: Harm, words: str, cause: str = "") -> Change:
    health = builder.sheet.health.value
    summary = f"{cause} Your track holds {track.words}, of Health {health}.".strip()
    if track == builder.track:
        return Change(summary)
    state = track.state(health)
    summary += f" You are {state}." if state else ""
    fields = {"play": builder.play | track._asdict()}
    return Change(summary, fields=fields, warns=bool(state), undo=words)


class TakeHit(Action[IroasBuilder]):
    stage = "play"

    kind = forms.ChoiceField(choices=[(kind, kind) for kind in Harm._fields])
    damage = forms.IntegerField(min_value=0, max_value=MAX_HARM)
    armor = forms.IntegerField(min_value=0, max_value=MAX_HARM, required=False)

    def perform(self, builder: IroasBuilder) -> Change:
        blow = Harm(**{self.cleaned_data["kind"]: self.cleaned_data["damage"]})
        armor = self.cleaned_data["armor"] or 0
        taken = blow.through(armor)
        cause = f"Armor {armor} turns {blow.words} into {taken.words}." if armor else ""
        track = builder.track.after(taken, builder.sheet.health.value)
        return _marked(builder, track, taken.words, cause)


class Track(Action[IroasBuilder]):
    """Sent as a difference, so that two devices add up."""

    stage = "play"

    track = forms.ChoiceField(choices=[(kind, kind) for kind in Harm._fields])
    by = forms.IntegerField(min_value=-MAX_HARM, max_value=MAX_HARM)

    def perform(self, builder: IroasBuilder) -> Change:
        kind, by = self.cleaned_data["track"], self.cleaned_data["by"]
        some = Harm(**{kind: abs(by)})
        if by < 0:
            return _marked(builder, builder.track.healed(some), f"healing {some.words}")
        return _marked(builder, builder.track.after(some, builder.sheet.health.value), some.words)
