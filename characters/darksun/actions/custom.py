"""Writing an item that is in no book."""

from dataclasses import fields
from functools import partial
from typing import Any

from django import forms

from characters.builder import Change
from characters.darksun.actions.gear import acquired
from characters.darksun.actions.money import Deal, bits_of
from characters.darksun.builder import DarkSunBuilder
from characters.forms import Action, TextField
from rules.darksun.engine import ratings
from rules.darksun.engine.creation.entries import custom
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.rulebook import RANGES, Ratings, Rulebook


def _stat(initial: int | None, least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        initial=initial, min_value=least, max_value=custom.MAX_STAT, **options
    )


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
    hands = forms.IntegerField(min_value=0, max_value=2, initial=1)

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
