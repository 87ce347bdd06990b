"""Destiny Points: a pool that the players and the GM share. A spent point changes sides."""

from django import forms

from characters.builder import Context
from characters.darksun.party.state import changing, state_of
from characters.display.controls import Control, act, nudges
from characters.forms import BadRequest, number_field
from characters.parties.forms import Done, PartyAction
from characters.parties.visits import Visit
from rules.darksun.engine.play.party import Destiny, Side

SIDES: dict[Side, str] = {"players": "The players", "gm": "The GM"}


def _told(points: Destiny) -> str:
    return f"The players have {points.players}, and the GM {points.gm}."


class Spend(PartyAction):
    for_players = True

    side = forms.ChoiceField(choices=list(SIDES.items()))

    def perform(self, visit: Visit) -> Done:
        side = self.cleaned_data["side"]
        if side == "gm" and not visit.gm:
            raise BadRequest("Only a GM can do that.")
        with changing(visit.party) as state:
            state.destiny = (state.destiny or Destiny()).spent(side)
            state.destiny_spent = f"Most recently spent by {visit.membership}."
        return Done(f"Spent a Destiny Point. {_told(state.destiny)}")


class Adjust(PartyAction):
    side = forms.ChoiceField(choices=list(SIDES.items()))
    by = number_field(-1, 1)

    def perform(self, visit: Visit) -> Done:
        with changing(visit.party) as state:
            state.destiny = (state.destiny or Destiny()).adjusted(**self.cleaned_data)
        return Done(_told(state.destiny))


ACTIONS: dict[str, type[PartyAction]] = {"spend-destiny": Spend, "destiny": Adjust}


def context(visit: Visit) -> Context:
    sides, state = [], state_of(visit.party)
    for side, name in SIDES.items():
        points = state.destiny.of(side) if state.destiny else 0
        sends = act(action="spend-destiny", side=side)
        spoken = f"a point of {name.lower()}"
        spend = Control(f"spend-{side}", sends, "Spend", spoken, locked=not points)
        adjust = nudges(side, f"1 for {name.lower()}", action="destiny", side=side)
        own = (spend,) if side == "players" else ()
        controls = (*adjust, spend) if visit.gm else own
        sides.append((side, name, points, controls))
    return {"destiny": tuple(sides), "destiny_spent": state.destiny_spent}
