"""What the GM gives and takes in play."""

from django import forms

from characters.builder import Change
from characters.forms import Action, Reason, number_field, reason_field
from characters.iroas.actions.gear import picked_boons, taken
from characters.iroas.builder import IroasBuilder
from rules.engine.problems import find
from rules.iroas.engine.entries.gear import MAX_STAT, house_entry
from rules.iroas.engine.entries.grants import Grant, GrantGear, GrantRavdos, Lose
from rules.iroas.engine.rulebook import WEALTH


class GrantTrait(Action[IroasBuilder]):
    stage = "play"

    trait = forms.CharField(label="Attribute, skill or Wealth")
    amount = number_field(-MAX_STAT, MAX_STAT, label="Change")
    note = reason_field()

    def perform(self, builder: IroasBuilder) -> Change:
        slug, note = self.cleaned_data["trait"], self.cleaned_data["note"]
        draft = builder.draft.add(Grant(trait=slug, amount=self.cleaned_data["amount"]), note)
        now = draft.build.wealth if slug == WEALTH else draft.build.rating(slug)
        return Change(f"{draft.lines[-1].title}. It is now {now}.", draft, reason=note)


class ReceiveRavdos(Action[IroasBuilder]):
    stage = "play"

    ravdos = forms.CharField()
    level = number_field(1, MAX_STAT, required=False)
    note = reason_field()

    def perform(self, builder: IroasBuilder) -> Change:
        book, level, note = builder.book, self.cleaned_data["level"], self.cleaned_data["note"]
        ravdos = find(book.ravdoi, self.cleaned_data["ravdos"], "ravdos")
        true_level = min(ravdos.level or level or 1, len(book.core.level_meanings))
        boons = picked_boons(self, book, ravdos, true_level, "Take it", "Reason")
        entry = GrantRavdos(ravdos=ravdos.slug, level=level, boons=boons or None)
        draft = builder.draft.add(entry, note)
        return Change(f"{draft.lines[-1].title}.", draft, reason=note)


class ReceiveHouseItem(Action[IroasBuilder]):
    stage = "play"

    item = forms.CharField()

    def perform(self, builder: IroasBuilder) -> Change:
        item = find(builder.book.house_items, self.cleaned_data["item"], "item")
        text = "It is above your Wealth, so it is logged as a grant from the GM."
        with self.asking(item.name, text, "Take it", Reason) as answers:
            note = answers["note"]
            return taken(builder.draft.add(house_entry(item, GrantGear), note), note)


class PartWith(Action[IroasBuilder]):
    stage = "play"

    ravdos = forms.CharField(required=False)
    name = forms.CharField(required=False)
    number = forms.IntegerField(min_value=1)

    def perform(self, builder: IroasBuilder) -> Change:
        data = self.cleaned_data
        ravdos, name = data["ravdos"] or None, data["name"] or None
        draft = builder.draft.add(Lose(ravdos=ravdos, name=name, number=data["number"]))
        return Change(f"{draft.lines[-1].title}. The log can undo it.", draft)
