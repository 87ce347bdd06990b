"""What follows a roll, and the spells that are kept at hand."""

from typing import Any, get_args

from django import forms

from characters.actions.play import performed
from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.dice.page import DarkSunRoller
from characters.forms import Action, BadRequest
from rules.darksun.engine.dice.results import PipUse, Result
from rules.darksun.engine.play import dice_costs
from rules.engine.problems import Stale


class SpendPips(Action[DarkSunBuilder]):
    stage = "any"

    roll = forms.IntegerField(min_value=1, max_value=2**62)

    def perform(self, builder: DarkSunBuilder) -> Change:
        roll = builder.character.rolls.filter(pk=self.cleaned_data["roll"]).first()
        if roll is None:
            raise Stale("That is not one of this character's rolls.")
        result = Result.model_validate(roll.result)
        uses: list[Any] = [self.data.get(f"pip{n}", "") for n in range(len(result.pips))]
        if not {*uses} <= {*get_args(PipUse)}:
            raise BadRequest("A pip becomes a success or an advantage.")
        spending = dice_costs.SpendPips(result, self.data.getlist("buy"), uses)
        return performed(builder, spending, roll)


class KeepSpell(Action[DarkSunBuilder]):
    """Saves or forgets the spell that the dice page shows."""

    stage = "any"

    on = forms.BooleanField(required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        roller = DarkSunRoller(builder, self.query)
        if not roller.casting:
            raise BadRequest("Only a spell can be a favourite.")
        if on := self.cleaned_data["on"]:
            roller.check_all()
        return performed(builder, dice_costs.KeepSpell(roller.rolled, roller.casting, on))
