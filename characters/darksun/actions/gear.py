"""Shopping."""

from dataclasses import replace

from django import forms

from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.tracker import TRACKER
from characters.forms import Action, Choice, Purchase, Question, Unseen, number_field
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.gear import MAX_QUANTITY, Attach
from rules.darksun.engine.creation.items import materials_for
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.money import coins
from rules.darksun.engine.rulebook import Item, Rulebook
from rules.engine.catalog import Named
from rules.engine.problems import Refusal, Stale, find


def acquired(builder: DarkSunBuilder, draft: DarkSunDraft, summary: str, why: str = "") -> Change:
    summary = f"{summary}. {coins(draft.build.bits)} left."
    return TRACKER.entered(builder, Change(summary, draft, reason=why))


class BuyOne(Unseen, Purchase[DarkSunBuilder]):
    stage = "any"

    item = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        shop, slug = Shop(builder.draft), self.cleaned_data["item"]
        offer = shop.offer(slug)
        self.agree(offer)
        summary = f"Bought {builder.book.items[slug].name} for {offer.cost}"
        return acquired(builder, shop.buy(slug), summary)


def materials(book: Rulebook, item: Item) -> list[Named]:
    """Each named with the whole price of the item in it."""
    prices = {e: coins(item.price_bits + e.price_on(item)) for e in materials_for(book, item)}
    return [Named(slug=e.slug, name=f"{e.name}, {n}", text=e.text) for e, n in prices.items()]


class BuyMadeOf(Action[DarkSunBuilder]):
    stage = "any"

    item = forms.CharField()
    made_of = forms.CharField(required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        item = find(builder.book.items, self.cleaned_data["item"], "item")
        material = self.cleaned_data["made_of"]
        text = f"You have {coins(builder.build.bits)}. A material cannot be added later."
        choices = [Choice("made_of", "Made of", materials(builder.book, item), [material])]
        question = Question(item.name, text, "Buy it", self.again(), choices=choices)
        if not material:
            raise question
        try:
            draft = builder.draft.add(Shop(builder.draft).made_of(item.slug, material))
        except Refusal as refusal:
            raise replace(question, error=refusal.message) from None
        return acquired(builder, draft, f"Bought {draft.lines[-1].priced}")


class SetQuantity(Action[DarkSunBuilder]):
    id = forms.CharField()
    had = forms.IntegerField()
    price = forms.IntegerField()  # of a single item
    quantity = number_field(1, MAX_QUANTITY)

    def perform(self, builder: DarkSunBuilder) -> Change:
        data = self.cleaned_data
        held = find(builder.build.possessions, data["id"], "item")
        if (held.quantity, held.item.price_bits) != (data["had"], data["price"]):
            raise Stale(f"You have {held.label} by now, at {coins(held.item.price_bits)} each.")
        draft = Shop(builder.draft).set_quantity(held.id, data["quantity"])
        label = draft.build.possessions[held.id].label
        return Change(f"You have {label}. {coins(draft.build.bits)} left.", draft)


class FitAttachment(Purchase[DarkSunBuilder]):
    stage = "any"

    id = forms.CharField()
    attachment = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        entry = Attach(id=self.cleaned_data["id"], attachment=self.cleaned_data["attachment"])
        offer = builder.draft.offer(entry)
        self.agree(offer)
        draft = builder.draft.add(entry)
        left = coins(draft.build.bits)
        return Change(f"Fitted {offer.title} for {offer.cost}. {left} left.", draft)
