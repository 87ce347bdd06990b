"""Play actions that first ask the player something. The engine then does the rest."""

import secrets
from functools import partial
from typing import Any

from django import forms

from characters.actions.play import performed
from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.forms import DICE, Action
from characters.models import Roll
from rules.darksun.articles import injuries_in_order, injury_range
from rules.darksun.engine.dice.results import throw
from rules.darksun.engine.play import encounter, gear, harm
from rules.darksun.engine.rulebook import CHARACTERISTICS, Rulebook
from rules.engine.catalog import offered
from rules.engine.play import MAX_HARM

NO_ROLL = "-"  # no slug can be this


class InjuryForm(forms.Form):
    injury = forms.ChoiceField()
    bonus = forms.IntegerField(
        label="Added to the roll by the attack",
        help_text="Such as 10 for each rating of Vicious.",
        min_value=-MAX_HARM,
        max_value=MAX_HARM,
        required=False,
    )
    characteristic = forms.ChoiceField(
        label="If it lowers a characteristic",
        choices=[("", "Roll for which"), *CHARACTERISTICS.items()],
        required=False,
    )

    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        table = (each for each in injuries_in_order(book) if not each.retired)
        picks = [(each.slug, f"{injury_range(each)} {each.name}") for each in table]
        self.fields["injury"] = forms.ChoiceField(choices=[("", "Roll it"), *picks], required=False)


class SufferInjury(Action[DarkSunBuilder]):
    stage = "play"

    def perform(self, builder: DarkSunBuilder) -> Change:
        harm.check_room_for_injury(builder.sheet)

        def suffer(answers: dict[str, Any]) -> Change:
            injury = harm.SufferInjury(
                id=secrets.token_hex(4),
                picked=answers["injury"],
                d100=DICE.randint(1, 100),
                bonus=answers["bonus"] or 0,
                characteristic=answers["characteristic"] or DICE.choice(harm.STRICKEN),
            )
            return performed(builder, injury)

        text = "Roll it here, with your unhealed injuries and talents counted, or pick it."
        form = partial(InjuryForm, builder.book)
        return self.asked("A Critical Injury", text, "Suffer it", form, suffer)


class RecoveryForm(forms.Form):
    def __init__(self, ways: dict[str, encounter.Recovery], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [
            (slug, way.check.pool.skill.name + (f", if {way.when}" if way.when else ""))
            for slug, way in ways.items()
        ]
        self.fields["skill"] = forms.ChoiceField(
            label="Shed strain with",
            choices=[*choices, (NO_ROLL, "No roll")],
            widget=forms.RadioSelect,
            initial=next(iter(ways), NO_ROLL),
        )


class EndEncounter(Action[DarkSunBuilder]):
    stage = "play"

    def perform(self, builder: DarkSunBuilder) -> Change:
        ways = encounter.recoveries(builder.sheet)

        def end(answers: dict[str, Any]) -> Change:
            if not (way := ways.get(answers["skill"])):
                return performed(builder, encounter.EndEncounter())
            recovery = way.check, throw(way.check, DICE)
            return performed(builder, encounter.EndEncounter(recovery), Roll(title=way.check.name))

        text = "This clears your conditions and each use that is limited by encounter."
        return self.asked("End the encounter?", text, "End it", partial(RecoveryForm, ways), end)


class NewSession(Action[DarkSunBuilder]):
    stage = "play"

    def perform(self, builder: DarkSunBuilder) -> Change:
        change = performed(builder, encounter.NewSession())
        text = "This clears every limited use. Wounds, strain and injuries stay as they are."
        return self.asked("Start a new session?", text, "Start it", forms.Form, lambda _: change)


class CompanionForm(forms.Form):
    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        animals = [(slug, e.name) for slug, e in offered(book.adversaries).items() if e.animal]
        choices = [("", "None of these"), *animals]
        self.fields["animal"] = forms.ChoiceField(
            choices=choices, label="Stat block", required=False
        )


class ChooseCompanion(Action[DarkSunBuilder]):
    stage = "any"

    def perform(self, builder: DarkSunBuilder) -> Change:
        def choose(answers: dict[str, Any]) -> Change:
            return performed(builder, gear.ChooseCompanion(answers["animal"]))

        text = "Agree it with your GM. The talent limits its silhouette."
        form, now = partial(CompanionForm, builder.book), builder.state.companion
        return self.asked("Your companion", text, "Save", form, choose, animal=now)
