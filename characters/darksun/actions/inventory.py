"""Using, damaging and stripping a character's items, and writing an item that is in no book."""

from dataclasses import fields
from functools import partial
from typing import Any, get_args

from django import forms

from characters.builder import Change
from characters.darksun.actions.gear import acquired
from characters.darksun.actions.money import Deal, bits_of
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.tracker import TRACKER
from characters.forms import Action, Reason, TextField, number_field
from rules.darksun.engine import ratings
from rules.darksun.engine.creation.entries import custom
from rules.darksun.engine.creation.entries.inventory import Detach, MarkDamage, UseUp
from rules.darksun.engine.creation.items import Damage
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.rulebook import RANGES, Ratings, Rulebook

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


def _stat(initial: int | None, least: int = 0, **options: Any) -> forms.IntegerField:
    return number_field(least, custom.MAX_STAT, initial=initial, **options)


class ItemForm(Deal):
    field_order = [
        *("name", "skill", "range", "damage", "critical", "adds_brawn", "hands", "soak", "defense"),
        *("qualities", "text", "encumbrance", "quantity", "amount", "coin", "note"),
    ]

    name = TextField(max_length=80, required=True)
    text = TextField(label="What it is, or does", max_length=500)
    encumbrance = _stat(0)

    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.book = book


class FittedForm(ItemForm):
    qualities = TextField(max_length=200, help_text="Such as: Pierce 2, Knockdown")

    def clean_qualities(self) -> Ratings:
        names = {slug: each.name for slug, each in self.book.qualities.items()}
        try:
            return ratings.read(names, self.cleaned_data["qualities"])
        except ValueError as cause:
            raise forms.ValidationError(str(cause)) from None


class WeaponForm(FittedForm):
    skill = forms.ChoiceField()
    range = forms.ChoiceField(choices=[(each, each.title()) for each in RANGES])
    damage = _stat(None)
    critical = _stat(None, least=1, required=False)
    adds_brawn = forms.BooleanField(label="Add Brawn to damage", required=False, initial=True)
    hands = number_field(0, 2, initial=1)

    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(book, *args, **kwargs)
        skills = [(slug, each.name) for slug, each in book.skills.items() if each.group == "combat"]
        self.fields["skill"] = forms.ChoiceField(choices=skills)


class ArmourForm(FittedForm):
    soak = _stat(1)
    defense = _stat(0)


FORMS: dict[str, tuple[str, type[ItemForm], Any]] = {
    "weapon": ("Write a weapon", WeaponForm, custom.WeaponStats),
    "armour": ("Write armour", ArmourForm, custom.ArmourStats),
    "item": ("Write an item", ItemForm, None),
}


class WriteItem(Action[DarkSunBuilder]):
    stage = "play"

    kind = forms.ChoiceField(choices=[(kind, kind) for kind in FORMS])

    def perform(self, builder: DarkSunBuilder) -> Change:
        kind = self.cleaned_data["kind"]
        title, form, stats = FORMS[kind]
        text = "For anything that the book does not list."
        with self.asking(title, text, "Take it", partial(form, builder.book), amount=0) as answers:
            keys = {key: answers[key] for key in ("name", "text", "encumbrance", "quantity")}
            if stats:
                keys[kind] = stats(**{each.name: answers[each.name] for each in fields(stats)})
                keys["qualities"] = answers["qualities"]
            id_ = Shop(builder.draft).fresh_id("custom")
            entry = custom.CustomItem(id=id_, paid=bits_of(answers), **keys)
            draft = builder.draft.add(entry, answers["note"])
            return acquired(builder, draft, f"Took {draft.lines[-1].title}", answers["note"])
