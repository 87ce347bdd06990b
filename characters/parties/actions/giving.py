"""One player handing something to another."""

from collections.abc import Sequence
from typing import Any

from django import forms

from characters.actions.changes import check_not_barred
from characters.builder import Builder, Change
from characters.forms import form_with, number_field
from characters.parties.forms import Done, PartyAction
from characters.parties.tables import TABLES
from characters.parties.visits import Visit
from rules.engine.entries import Entry
from rules.engine.party_entries import HANDOVER
from rules.engine.problems import Code, Refusal

MAX_GIVEN = 1_000_000


def givers(visit: Visit, receiver: Builder[Any]) -> list[Builder[Any]]:
    own = (each for each in visit.builders if visit.owns(each) and each is not receiver)
    return [each for each in own if each.draft.finished and receiver.draft.finished]


def gift_form(givers: list[Builder[Any]]) -> type[forms.Form]:
    groups = []
    for giver in givers:
        pk, gifts = giver.character.pk, TABLES[giver.game].gifts(giver)
        groups.append((str(giver.character), [(f"{pk} {key}", gifts[key]) for key in gifts]))
    quantity = number_field(1, MAX_GIVEN, label="How many", initial=1)
    return form_with(gift=forms.ChoiceField(label="What", choices=groups), quantity=quantity)


def _entered(entries: Sequence[Entry[Any]], words: str, note: str, builder: Builder[Any]) -> Change:
    draft = builder.draft
    if not draft.finished:
        raise Refusal(Code.OUT_OF_ORDER, f"{builder.character} is back in creation.")
    for entry in entries:
        draft = draft.add(entry, note, **{HANDOVER: True})
    return Change(f"{words}.", draft, reason=note)


class HandOver(PartyAction):
    for_players = True

    to = forms.UUIDField()

    def perform(self, visit: Visit) -> Done:
        receiver = visit.builder(self.cleaned_data["to"])
        mine = {str(each.character.pk): each for each in givers(visit, receiver)}
        if not mine:
            raise Refusal(Code.REQUIREMENT, "Things pass only between two finished characters.")
        form, text = gift_form(list(mine.values())), "Only they can hand it back."
        with self.asking(f"Give to {receiver.character}", text, "Hand it over", form) as answers:
            pk, key = answers["gift"].split(" ", 1)
            gifts = []

            def part(giver: Builder[Any]) -> Change:
                gift = TABLES[giver.game].hand_over(giver, receiver, key, answers["quantity"])
                gifts.append(gift)
                return _entered(gift.out, f"Gave {gift.words}", f"To {receiver.character}", giver)

            giver, gift = visit.write(mine[pk], part, own=True).character, gifts[0]

            def take(taker: Builder[Any]) -> Change:
                change = _entered(gift.into, f"Was given {gift.words}", f"From {giver}", taker)
                check_not_barred(taker, change.draft or taker.draft)
                return change

            visit.write(receiver, take)
            return Done(f"{giver} gave {gift.words} to {receiver.character}.")
