"""Making a roll on a stage, spending its result, and undoing that."""

from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import QueryDict

from characters.actions.undo import Undo
from characters.builder import Builder, Change
from characters.forms import DICE, BadRequest, Unseen, cleaned, number_field
from characters.games import game_of, open_character
from characters.models import Roll
from characters.parties.actions.registry import gm_roll
from characters.parties.fights.forms import StageAction
from characters.parties.fights.roller import StagedRoller
from characters.parties.fights.stage import Moment, Stage
from characters.parties.forms import Done
from characters.parties.visits import Visit
from rules.engine.problems import Stale
from rules.engine.scenes import Aftermath


def roller_on(stage: Stage, query: QueryDict) -> StagedRoller[Any]:
    """The roll of the character whose page it is, or else the GM's."""
    if stage.acting:
        builder = stage.builders[stage.acting]
    else:
        assert stage.visit
        builder = open_character(stage.visit.ruleset.new_character())
    return cast(type[StagedRoller[Any]], game_of(builder).roller)(builder, query, stage)


class RollDice(Unseen, StageAction):
    for_players = True
    in_stage = "any"

    real = forms.BooleanField(required=False)  # the player has rolled real dice
    secret = forms.BooleanField(required=False)

    def on(self, stage: Stage) -> Moment:
        roller = roller_on(stage, self.query)
        roller.check_all()
        if self.cleaned_data["real"] and (form := roller.real_dice()):
            text = roller.real_dice_help
            with self.asking("What did you roll?", text, "Enter it", form) as answers:
                result = roller.result(DICE, answers)
        else:
            result = roller.result(DICE)
        roll, moment = roller.saved(result), roller.paid(result)
        if stage.acting:
            roll.character = stage.builders[stage.acting].character
        elif self.cleaned_data["secret"]:
            roll.secret = True
            return replace(moment, words=f"In secret. {moment.words}", roll=roll, private=True)
        elif roller.by and roller.target:  # an attack in the open gives a foe away
            stage.scene.fight.foes[roller.by.id].revealed = True
        return replace(moment, roll=roll)


class GmRollDice(RollDice):
    for_players = False

    character = forms.UUIDField(required=False)

    def perform(self, visit: Visit, acting: str = "") -> Done:
        if character := self.cleaned_data["character"]:
            return gm_roll(visit, self.query, character, self.cleaned_data["secret"])
        return super().perform(visit)


class OnRoll(StageAction):
    for_players = True
    in_stage = "any"

    roll = number_field(1, 2**62)

    def opened(self, stage: Stage) -> tuple[Roll, Aftermath]:
        roll = stage.rolls.filter(pk=self.cleaned_data["roll"]).first()
        if not (roll and (aftermath := stage.aftermath(roll))):
            raise Stale("There is no such roll to spend.")
        return roll, aftermath


def _recorded(roll: Roll, aftermath: Aftermath) -> Roll:
    roll.aftermath = aftermath.model_dump(mode="json")
    return roll.record(aftermath.result)


class TakeOption(OnRoll):
    option = forms.CharField(max_length=300)
    had = number_field(0, 999, required=False)

    def on(self, stage: Stage) -> Moment:
        roll, aftermath = self.opened(stage)
        option = aftermath.chosen(stage.options(aftermath), self.cleaned_data["option"])
        if not stage.may_act_for(option.whose):
            raise BadRequest("That is for the GM, or for that character's player.")
        if aftermath.times(option.key) != (self.cleaned_data["had"] or 0):
            raise Stale("Someone has just spent this roll.")
        scene, was_out = stage.scene, stage.scene.out
        step = scene.take(aftermath, option)
        step.entries = stage.enter()
        words = step.words or "That ends the turn."
        if option.ends_turn and scene.takes_the_turn(aftermath):
            news = scene.end_turn(scene.fighters[aftermath.by])
            words = " ".join([words, stage.whose_slot, *news])
        down = bool((scene.out - was_out) & scene.heroes.keys())
        return Moment(words, _recorded(roll, aftermath), warns=down, closes=option.ends_turn)


class UndoStep(OnRoll):
    step = number_field(1, 2**31)

    def on(self, stage: Stage) -> Moment:
        roll, aftermath = self.opened(stage)
        step = next((e for e in aftermath.steps if e.id == self.cleaned_data["step"]), None)
        if step is None:
            raise Stale("That has already been undone.")
        if not stage.may_act_for(step.whose):
            raise BadRequest("That is for the GM, or for that character's player.")
        stage.scene.undo(aftermath, step)
        for id_, uid in step.entries.items():
            builder = stage.builders.get(id_)
            if builder and any(line.uid == uid for line in builder.draft.lines):
                stage.instead[id_] = self._without(builder, uid)
        return Moment(f"Undone: {step.words}", _recorded(roll, aftermath))

    def _without(self, builder: Builder[Any], uid: str) -> Change:
        data = self.data.copy()
        data["uid"] = uid
        undo = Undo(data)
        cleaned(undo)
        return undo.perform(builder)
