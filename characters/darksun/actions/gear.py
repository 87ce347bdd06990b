"""Shopping and equipping."""

from django import forms

from characters.darksun.builder import DarkSunBuilder
from characters.forms import Action, Purchase, Stale
from characters.games import Change
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.gear import MAX_QUANTITY, Attach
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.money import coins
from rules.engine.problems import Code, Refusal, find


def acquired(builder: DarkSunBuilder, draft: DarkSunDraft, summary: str, why: str = "") -> Change:
    summary = f"{summary}. {coins(draft.build.bits)} left."
    return builder.entered(Change(summary, draft, reason=why))


class BuyOne(Purchase[DarkSunBuilder]):
    stage = "any"

    item = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        shop, slug = Shop(builder.draft), self.cleaned_data["item"]
        offer = shop.offer(slug)
        self.agree(offer)
        summary = f"Bought {builder.book.items[slug].name} for {offer.cost}"
        return acquired(builder, shop.buy(slug), summary)


class SetQuantity(Action[DarkSunBuilder]):
    id = forms.CharField()
    had = forms.IntegerField()
    price = forms.IntegerField()  # of one
    quantity = forms.IntegerField(min_value=1, max_value=MAX_QUANTITY)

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


class Equip(Action[DarkSunBuilder]):
    stage = "any"

    id = forms.CharField()
    on = forms.BooleanField(required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        held = find(builder.build.possessions, self.cleaned_data["id"], "item")
        loadout, name, on = builder.sheet.loadout, held.name, self.cleaned_data["on"]
        if not held.equippable:
            raise Refusal(Code.REQUIREMENT, f"{name} is carried, not worn or wielded.")
        if on == (held.id in loadout.equipped):
            raise Stale(f"{name} is already {'equipped' if on else 'put away'}.")
        if on and (refusal := loadout.refusal(held)):
            raise refusal
        equipped = [id_ for id_ in loadout.equipped if id_ != held.id] + [held.id] * on
        play = builder.play | {"equipped": equipped}
        return Change(f"{name} is {'equipped' if on else 'put away'}.", fields={"play": play})
