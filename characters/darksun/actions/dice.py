"""What follows a roll, and the spells that are kept at hand."""

from dataclasses import replace

from django import forms

from characters.darksun.actions.harm import suffered
from characters.darksun.builder import MAX_FAVOURITES, DarkSunBuilder
from characters.darksun.dice.page import DarkSunRoller
from characters.forms import Action, BadRequest, Stale
from characters.games import Change
from rules.darksun.engine.dice.results import Result
from rules.engine.problems import Code, Refusal


class SpendPips(Action[DarkSunBuilder]):
    stage = "any"

    roll = forms.IntegerField(min_value=1, max_value=2**62)

    def perform(self, builder: DarkSunBuilder) -> Change:
        roll = builder.character.rolls.filter(pk=self.cleaned_data["roll"]).first()
        if roll is None:
            raise Stale("That is not one of this character's rolls.")
        result = Result.model_validate(roll.result)
        if result.power:
            bought = self.data.getlist("buy")  # type: ignore[attr-defined]
            result, strain = result.buying(builder.sheet, bought)
        else:
            uses = [self.data.get(f"pip{n}", "") for n in range(len(result.pips))]
            if not {*uses} <= {"", "success", "advantage"}:
                raise BadRequest("A pip becomes a success or an advantage.")
            result, strain = result.spending(builder.sheet, uses)
        roll.record(result)
        summary = result.spent if result.power else f"{result.spent} {result.words}"
        change = suffered(builder, "strain", strain, summary) if strain else Change(summary)
        return replace(change, roll=roll)


class KeepSpell(Action[DarkSunBuilder]):
    """Saves or forgets the spell that the dice page shows."""

    stage = "any"

    on = forms.BooleanField(required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        roller = DarkSunRoller(builder, self.query)
        if not roller.casting:
            raise BadRequest("Only a spell can be a favourite.")
        this = roller.favourite
        kept = [
            each
            for each in builder.play.get("favourites", [])
            if (each["spell"], each["effects"]) != (this["spell"], this["effects"])
        ]
        summary = f"Forgot {roller.title}."
        if self.cleaned_data["on"]:
            roller.check_all()
            if len(kept) >= MAX_FAVOURITES:
                message = f"You can keep {MAX_FAVOURITES} favourites. Forget one first."
                raise Refusal(Code.OVER_LIMIT, message)
            kept, summary = [*kept, this], f"{roller.title} is now on your sheet."
        return Change(summary, fields={"play": builder.play | {"favourites": kept}})
