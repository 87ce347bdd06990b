"""Starter kits: gear that suits a character, bought and equipped in one tap."""

from typing import Any, NamedTuple

from django import forms

from characters.actions.advice import brief_of
from characters.builder import Builder, Change
from characters.display.controls import Control, act
from characters.forms import Action
from characters.games import game_of
from rules.engine.advice import Kit
from rules.engine.problems import Stale, listed

KITS = "kits"  # the shop's shelf that shows them


class KitCard(NamedTuple):
    name: str
    cost: str
    items: tuple[str, ...]
    control: Control


def _kits(builder: Builder[Any]) -> list[Kit[Any]]:
    def made() -> list[Kit[Any]]:
        return game_of(builder).advisor(brief_of(builder, 0)).kits(builder.draft)

    return builder.remembered("kits", (builder.state, builder.character.house_rules), made)


def cards(builder: Builder[Any]) -> list[KitCard]:
    found = []
    for number, kit in enumerate(_kits(builder), 1):
        buy = Control(f"kit-{number}", act(action="kit", kit=kit.key), "Take it", kit.name)
        found.append(KitCard(kit.name, kit.cost, kit.items, buy))
    return found


class BuyKit(Action[Builder[Any]]):
    buys = True

    kit = forms.CharField()

    def perform(self, builder: Builder[Any]) -> Change:
        kit = next((each for each in _kits(builder) if each.key == self.cleaned_data["kit"]), None)
        if kit is None:
            raise Stale("That kit is no longer on offer as it was shown.")
        fields = {"play": kit.state.stored_over(builder.character.play)} if kit.state else {}
        taken = f"Took the kit: {listed(kit.items)}."
        return Change(f"{kit.name} is yours.", kit.draft, fields, bulk=taken)
