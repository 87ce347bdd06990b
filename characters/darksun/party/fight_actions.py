"""Running a fight."""

import secrets
from typing import Any

from django import forms

from characters.builder import Change
from characters.darksun.party.state import changing, state_of
from characters.forms import DICE, BadRequest, number_field
from characters.models import Roll
from characters.parties.forms import Done, PartyAction
from characters.parties.visits import Visit
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP
from rules.darksun.engine.dice.results import Result
from rules.darksun.engine.play import fights
from rules.darksun.engine.play.fights import Combatant, Fight, Slot, adversary_damage
from rules.engine.catalog import offered
from rules.engine.play import MAX_HARM
from rules.engine.problems import Stale, counted, find

MAX_SYMBOLS = 40


def fight_of(visit: Visit) -> Fight:
    fight = state_of(visit.party).fight
    fight.drop_absent(visit.book, [str(each.character.pk) for each in visit.builders])
    return fight


class InFight(PartyAction):
    def perform(self, visit: Visit) -> Done:
        with changing(visit.party) as state:
            state.fight = fight_of(visit)
            return self.change(visit, state.fight)

    def change(self, visit: Visit, fight: Fight) -> Done:
        raise NotImplementedError

    def combatant(self, fight: Fight) -> Combatant:
        if self.cleaned_data["id"] not in fight.foes:
            raise Stale("That foe has left the fight.")
        return fight.foes[self.cleaned_data["id"]]


class AddFoe(InFight):
    adversary = forms.CharField()
    number = number_field(1, MAX_GROUP, label="Minions", required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        adversaries = offered(visit.book.adversaries)
        adversary = find(adversaries, self.cleaned_data["adversary"], "adversary")
        foe = fight.add(secrets.token_hex(4), adversary, self.cleaned_data["number"] or 1)
        return Done(f"Added {foe.foe(visit.book).name}.", private=True)


class Typed(forms.Form):
    success = number_field(0, MAX_SYMBOLS)
    advantage = number_field(0, MAX_SYMBOLS, initial=0)


class Initiative(InFight):
    """Rolls initiative for a character or a foe. With no `skill`, the result is typed in."""

    for_players = True

    id = forms.CharField(max_length=40)
    skill = forms.CharField(required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        id_, skill, book = self.cleaned_data["id"], self.cleaned_data["skill"], visit.book
        builder = next((e for e in visit.builders if str(e.character.pk) == id_), None)
        if not (visit.gm or (builder and visit.owns(builder))):
            raise BadRequest("You can roll initiative only for your own characters.")
        name = str(builder.character) if builder else self.combatant(fight).label
        if id_ in fight.slots:
            raise Stale(f"{name} has already rolled initiative.")

        def enter(symbols: dict[str, Any]) -> Done:
            slot = fight.slots[id_] = Slot(side="pc" if builder else "npc", name=name, **symbols)
            return Done(f"{name}: {slot.success} success and {slot.advantage} advantage.")

        if not skill:
            text = "For real dice, or a roll from the dice page with a talent that costs strain."
            return self.asked(f"Initiative for {name}", text, "Enter it", Typed, enter)
        if skill not in book.core.initiative_skills:
            raise BadRequest("That is not a skill for initiative.")
        if builder:
            check, actives = checks.skill_check(builder.sheet, skill), builder.sheet.actives
        else:
            foe = fight.foes[id_].foe(book)
            check, actives = foe.skill_check(skill), foe.actives
        result = fights.roll_initiative(check, actives, DICE)
        self._log(visit, builder, Roll.of(f"{check.name}, for initiative", result), result)
        return enter({key: max(0, result.count(key)) for key in ("success", "advantage")})

    def _log(self, visit: Visit, builder: Any, roll: Roll, result: Result) -> None:
        roll.summary = f"{result.count('success')} success, {result.count('advantage')} advantage."
        if builder:
            visit.write(builder, lambda _: Change(f"{roll.title}. {roll.summary}", roll=roll))
        else:
            roll.party, roll.secret = visit.party, True
            roll.save()


class Turn(InFight):
    back = forms.BooleanField(required=False)
    seen = forms.CharField(required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        if self.cleaned_data["seen"] != f"{fight.round} {fight.turn}".strip():
            raise Stale("The turn has already moved on.")
        fight.step(-1 if self.cleaned_data["back"] else 1)
        if not fight.round:
            return Done("The fight has not begun.")
        side = "a player's" if fight.slots[fight.turn].side == "pc" else "the GM's"
        return Done(f"Round {fight.round}: {side} slot.")


class HurtFoe(InFight):
    """`damage` is reduced by the foe's soak; `by` changes its wounds or strain directly."""

    id = forms.CharField()
    strain = forms.BooleanField(required=False)
    by = number_field(-MAX_HARM, MAX_HARM, required=False)
    damage = number_field(0, MAX_HARM, required=False)
    pierce = number_field(0, MAX_HARM, required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        foe, data = self.combatant(fight), self.cleaned_data
        adversary = visit.book.adversaries[foe.adversary]
        taken = data["by"] or adversary_damage(adversary, data["damage"] or 0, data["pierce"] or 0)
        track = foe.hurt(adversary, taken, data["strain"])
        standing, state = foe.standing(adversary), "It is down."
        if standing:
            state = f"{counted(standing, 'minion')} left." if foe.number > 1 else ""
        return Done(f"{foe.label}: {taken:+} {track}. {state}".strip(), private=True)


class Drop(InFight):
    """Removes a foe; or with `slot`, only an initiative slot, which can then be rolled again."""

    id = forms.CharField()
    slot = forms.BooleanField(required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        id_ = self.cleaned_data["id"]
        if self.cleaned_data["slot"]:
            fight.drop_slot(id_)
            return Done("Removed the slot.")

        if foe := fight.foes.get(id_):
            text = "Its wounds and its initiative slot go with it."
            self.confirm(f"Remove {foe.label}?", text, "Remove")
        fight.drop(id_)
        return Done("Removed it from the fight.")


class EndFight(PartyAction):
    def perform(self, visit: Visit) -> Done:
        text = "Its foes and initiative slots are cleared."
        self.confirm("End the fight?", text, "End it")
        with changing(visit.party) as state:
            state.fight = Fight()
        return Done("The fight is over. Players can now tap End encounter on their sheets.")


ACTIONS: dict[str, type[PartyAction]] = {
    "add-foe": AddFoe,
    "initiative": Initiative,
    "turn": Turn,
    "hurt-foe": HurtFoe,
    "drop": Drop,
    "end-fight": EndFight,
}
