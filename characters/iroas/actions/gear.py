"""Buying ravdoi (magic items), trading Wealth for the points that buy them, and taking gear."""

from typing import Any, ClassVar

from django import forms

from characters.builder import Change
from characters.forms import (
    Action,
    Choice,
    Purchase,
    Question,
    Request,
    TextField,
    Unseen,
    number_field,
    reason_field,
)
from characters.iroas.builder import IroasBuilder
from rules.engine.catalog import Named
from rules.engine.problems import Stale, counted, find
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries import gear
from rules.iroas.engine.entries.gear import MAX_STAT, BuyRavdos, StatBlock, TakeGear, Trade
from rules.iroas.engine.entries.grants import GrantGear
from rules.iroas.engine.rulebook import ItemKind, Ravdos, Rulebook
from rules.iroas.engine.sheet import Sheet
from rules.iroas.facts import described


class TradeWealth(Purchase[IroasBuilder]):
    had = forms.IntegerField()  # the trades made so far, which exposes a stale tab

    def perform(self, builder: IroasBuilder) -> Change:
        if self.cleaned_data["had"] != builder.build.trades:
            raise Stale(f"You have made {counted(builder.build.trades, 'trade')} by now.")
        self.agree(builder.draft.offer(Trade()))
        draft = builder.draft.add(Trade())
        points = counted(draft.build.points_left, "Ravdoi point")
        summary = f"Your Wealth is {draft.build.wealth}, and you have {points} to spend."
        return Change(summary, draft)


class ChooseRavdos(Unseen, Purchase[IroasBuilder]):
    ravdos = forms.CharField()
    level = number_field(1, MAX_STAT, required=False)

    def perform(self, builder: IroasBuilder) -> Change:
        book, level = builder.book, self.cleaned_data["level"]
        ravdos = find(book.ravdoi, self.cleaned_data["ravdos"], "ravdos")
        offer = builder.draft.offer_ravdos(ravdos, level)
        self.agree(offer)
        boons = picked_boons(self, book, ravdos, offer.price, f"Buy for {offer.cost}")
        draft = builder.draft.add(BuyRavdos(ravdos=ravdos.slug, level=level, boons=boons or None))
        left = draft.build.points_left
        return Change(f"Bought {offer.title} for {offer.cost}. {left or 'None'} left.", draft)


def picked_boons(
    action: Request, book: Rulebook, ravdos: Ravdos, level: int, button: str, note: str = ""
) -> list[str]:
    """The boons picked for a ravdos. Asks if any is missing, or if a `note` is still due."""
    offered = gear.boon_options(book, ravdos, level)
    boons = [action.data.get(f"boon{n}", "") for n in range(len(offered))]
    if all(boons) and (not note or "note" in action.data):
        return boons
    choices = [
        Choice(f"boon{n}", f"Boon {n + 1}", [_boon_option(book, n, slug) for slug in slugs])
        for n, slugs in enumerate(offered)
    ]
    text = described(book, ravdos).text
    if ravdos.boons:
        text += " A boon adds to your rolls, and changes no rating."
    title = ravdos.name if ravdos.level else f"{ravdos.name} {level}"
    raise Question(title, text, button, action.again(), choices=choices, note=note)


def _boon_option(book: Rulebook, place: int, slug: str) -> Named:
    given = gear.boon(book, place, book.traits[slug])
    return Named(slug=slug, name=f"{given.trait.name} +{given.amount}{given.unit}")


def taken(draft: IroasDraft, reason: str = "") -> Change:
    item = draft.build.gear[-1]
    if Sheet(draft.build).too_heavy(item.strength):
        summary = f"Took {item.name}, but it needs Strength {item.strength}: more than you have."
        return Change(summary, draft, reason=reason, warns=True)
    return Change(f"Took {item.name}.", draft, reason=reason)


class TakeHouseItem(Unseen, Action[IroasBuilder]):
    buys = True
    stage = "any"

    item = forms.CharField()

    def perform(self, builder: IroasBuilder) -> Change:
        item = find(builder.book.house_items, self.cleaned_data["item"], "item")
        return taken(builder.draft.add(gear.house_entry(item)))


def _stat(label: str, initial: int, least: int = 0, **options: Any) -> forms.IntegerField:
    return number_field(least, MAX_STAT, label=label, initial=initial, **options)


class WriteItem(Action[IroasBuilder]):
    stage = "any"
    kind: ClassVar[ItemKind] = "item"
    field_order = ["name", "wealth", "skill", "accuracy", "damage", "rating", "penalty", "strength"]

    name = TextField(max_length=80, required=True)
    wealth = _stat("Wealth rating", 1, least=1)
    text = TextField(label="Special", max_length=500)
    note = reason_field("If the GM grants it, why? Then it can be above your Wealth")

    def fitted_to(self, book: Rulebook, playing: bool) -> "WriteItem":
        """This form, set up for display with a rulebook's limits and choices."""
        if not playing:
            del self.fields["note"]
        self.fields["wealth"].widget.attrs["max"] = book.core.gear_rating_cap
        return self

    def perform(self, builder: IroasBuilder) -> Change:
        stats = dict(self.cleaned_data)
        name, wealth = stats.pop("name"), stats.pop("wealth")
        note = stats.pop("note")
        kind = GrantGear if note else TakeGear
        entry = kind(name=name, wealth=wealth, stat_block=StatBlock(kind=self.kind, **stats))
        return taken(builder.draft.add(entry, note), note)


class WriteWeapon(WriteItem):
    kind = "weapon"

    skill = forms.CharField(label="Type")
    accuracy = _stat("Accuracy", 0, least=-MAX_STAT)
    damage = _stat("Damage dice", 2)
    strength = _stat("Least Strength", 1)

    def fitted_to(self, book: Rulebook, playing: bool) -> WriteItem:
        skills = [(slug, skill.name) for slug, skill in book.martial_skills.items()]
        self.fields["skill"].widget = forms.Select(choices=skills)
        return super().fitted_to(book, playing)


class WriteArmor(WriteItem):
    kind = "armor"

    rating = _stat("Armor rating", 1)
    penalty = _stat("Penalty", 0)
    strength = _stat("Least Strength", 1)


WRITTEN: dict[str, type[WriteItem]] = {e.kind: e for e in (WriteWeapon, WriteArmor, WriteItem)}
