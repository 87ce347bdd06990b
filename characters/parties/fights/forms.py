"""The base of an action on a stage, which a party's page and a character's own can both send."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Literal

from django.http import Http404

from characters.builder import Builder, Change
from characters.forms import Action, Elsewhere, cleaned
from characters.models import Character
from characters.parties import writes
from characters.parties.fights.stage import Moment, Stage
from characters.parties.forms import Done, PartyAction
from characters.parties.models import Membership
from characters.parties.visits import Visit


class StageAction(PartyAction):
    in_stage: ClassVar[Literal["play", "any"]] = "play"  # of the character that sends it

    def on(self, stage: Stage) -> Moment:
        raise NotImplementedError

    def perform(self, visit: Visit, acting: str = "") -> Done:
        stage = Stage.locked(visit, acting)
        if acting and acting not in stage.builders:
            raise Http404
        return stage.save(self.on(stage))


def from_the_sheet(kind: type[StageAction]) -> type[Action[Any]]:
    """The same action, for a character's own pages."""
    assert kind.for_players

    class FromTheSheet(Action[Builder[Any]]):
        stage = kind.in_stage

        def perform(self, builder: Builder[Any]) -> Change:
            action = kind(self.data)
            action.query = self.query
            cleaned(action)
            if builder.character.seat:
                raise Elsewhere(partial(_in_its_party, builder.character, action))
            stage = Stage.alone(builder)
            moment = action.on(stage)
            change = stage.change_to(stage.acting, moment)
            return replace(change, roll=moment.roll, closes=moment.closes)

    return FromTheSheet


def _in_its_party(character: Character, action: StageAction, key: str) -> Change:
    assert character.seat
    own = Membership.objects.filter(player=character.owner_id)
    perform = partial(action.perform, acting=str(character.pk))
    done = writes.change(own, character.seat.party_id, key, perform)
    return Change(done.summary, warns=done.warns, roll=done.roll, closes=done.closes)
