"""Using, damaging and stripping the things that a character owns."""

from typing import get_args

from django import forms

from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.tracker import TRACKER
from characters.forms import Action, Reason
from rules.darksun.engine.creation.entries.inventory import Detach, MarkDamage, UseUp
from rules.darksun.engine.creation.items import Damage

MEANINGS = (
    "None: undamaged, or repaired",
    "Minor: a setback die when you use it",
    "Moderate: a difficulty die when you use it",
    "Major: it cannot be used",
)


class OnItem(Action[DarkSunBuilder]):
    stage = "play"

    id = forms.CharField()


class UseItem(OnItem):
    def perform(self, builder: DarkSunBuilder) -> Change:
        entry = UseUp(id=self.cleaned_data["id"])
        held, draft = entry.held(builder.build), builder.draft.add(entry)
        now = draft.build.possessions.get(held.id)
        left = now.quantity * now.uses - now.used if now else 0
        return TRACKER.entered(builder, Change(f"Used {held.name}. {left or 'None'} left.", draft))


class DamageStep(Reason):
    field_order = ["damage", "note"]

    damage = forms.ChoiceField(
        choices=list(zip(get_args(Damage), MEANINGS, strict=True)), widget=forms.RadioSelect
    )


class DamageItem(OnItem):
    def perform(self, builder: DarkSunBuilder) -> Change:
        held = UseUp(id=self.cleaned_data["id"]).held(builder.build)
        text = "If it is destroyed, drop it instead."
        with self.asking(held.name, text, "Mark it", DamageStep, damage=held.damage) as answers:
            entry = MarkDamage(id=held.id, damage=answers["damage"])
            draft = builder.draft.add(entry, answers["note"])
            return Change(f"{draft.lines[-1].title}.", draft, reason=answers["note"])


class RemoveAttachment(OnItem):
    attachment = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        entry = Detach(id=self.cleaned_data["id"], attachment=self.cleaned_data["attachment"])
        draft = builder.draft.add(entry)
        return Change(f"{draft.lines[-1].title}.", draft)
