"""Running a fight."""

import secrets
from dataclasses import replace
from typing import Any

from django import forms

from characters.forms import DICE, BadRequest, Stale
from characters.games import Change
from characters.models import Roll
from characters.parties.actions.base import Done, PartyAction
from characters.parties.visits import Visit
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import Result, throw
from rules.darksun.engine.play.fights import Combatant, Fight, Slot, adversary_damage
from rules.darksun.engine.sheet.pools import on_checks
from rules.engine.catalog import offered
from rules.engine.problems import counted, find
from rules.engine.undo import MAX_HARM

MAX_SYMBOLS = 40
# An effect's `when`. One with a further condition is the player's to switch on.
FOR_INITIATIVE = "rolling initiative"


def fight_of(visit: Visit) -> Fight:
    fight = Fight.model_validate(visit.party.state.get("fight", {}))
    for id_, foe in list(fight.foes.items()):
        if foe.adversary not in visit.nobody.book.adversaries:
            fight.drop(id_)
    present = {*fight.foes, *(str(each.character.pk) for each in visit.builders)}
    for id_ in fight.slots.keys() - present:
        fight.drop(id_)
    return fight


class InFight(PartyAction):
    def perform(self, visit: Visit) -> Done:
        fight = fight_of(visit)
        done = self.change(visit, fight)
        visit.party.state["fight"] = fight.model_dump(mode="json")
        return done

    def change(self, visit: Visit, fight: Fight) -> Done:
        raise NotImplementedError

    def combatant(self, fight: Fight) -> Combatant:
        if self.cleaned_data["id"] not in fight.foes:
            raise Stale("That foe has left the fight.")
        return fight.foes[self.cleaned_data["id"]]


class AddFoe(InFight):
    adversary = forms.CharField()
    number = forms.IntegerField(label="Minions", min_value=1, max_value=MAX_GROUP, required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        adversaries = offered(visit.nobody.book.adversaries)
        adversary = find(adversaries, self.cleaned_data["adversary"], "adversary")
        foe = fight.add(secrets.token_hex(4), adversary, self.cleaned_data["number"] or 1)
        return Done(
            f"Added {foe.label}{f' ×{foe.number}' if foe.number > 1 else ''}.", private=True
        )


class Typed(forms.Form):
    success = forms.IntegerField(min_value=0, max_value=MAX_SYMBOLS)
    advantage = forms.IntegerField(min_value=0, max_value=MAX_SYMBOLS, initial=0)


class Initiative(InFight):
    """For a character or a foe. With no skill, the result is typed in, as from real dice."""

    for_players = True

    id = forms.CharField(max_length=40)
    skill = forms.CharField(required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        id_, skill, book = self.cleaned_data["id"], self.cleaned_data["skill"], visit.nobody.book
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
        check = replace(check, pool=check.pool.plus(on_checks(actives, "initiative")))
        on = [each.key for each in check.situational if each.when == FOR_INITIATIVE]
        result = self._rolled(visit, builder, replace(check, switched_on=on))
        return enter({key: max(0, result.count(key)) for key in ("success", "advantage")})

    def _rolled(self, visit: Visit, builder: Any, check: Check) -> Result:
        result = throw(check.at(0), DICE)
        if result.pips:  # the only use that an initiative roll has for a psionic die
            added = (*result.added, *["success"] * result.count("light"))
            result = result.model_copy(
                update={"added": added, "spent": "Light pips are successes."}
            )
        roll = Roll.of(f"{check.name}, for initiative", result)
        roll.summary = f"{result.count('success')} success, {result.count('advantage')} advantage."
        if builder:
            visit.write(builder, lambda _: Change(f"{roll.title}. {roll.summary}", roll=roll))
        else:
            roll.party, roll.secret = visit.party, True
            roll.save()
        return result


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
    """Raw `damage` has soak taken off; `by` moves the track as it is."""

    id = forms.CharField()
    strain = forms.BooleanField(required=False)
    by = forms.IntegerField(min_value=-MAX_HARM, max_value=MAX_HARM, required=False)
    damage = forms.IntegerField(min_value=0, max_value=MAX_HARM, required=False)
    pierce = forms.IntegerField(min_value=0, max_value=MAX_HARM, required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        foe, data = self.combatant(fight), self.cleaned_data
        adversary = visit.nobody.book.adversaries[foe.adversary]
        taken = data["by"] or adversary_damage(adversary, data["damage"] or 0, data["pierce"] or 0)
        track = "strain" if data["strain"] and adversary.strain else "wounds"
        setattr(foe, track, max(0, min(getattr(foe, track) + taken, MAX_HARM)))
        standing = foe.standing(adversary)
        state = (
            "It is down."
            if not standing
            else f"{counted(standing, 'minion')} left." * (foe.number > 1)
        )
        return Done(f"{foe.label}: {taken:+} {track}. {state}".strip(), private=True)


class Drop(InFight):
    """A foe and its slot, or only a slot, so that it can be rolled again."""

    id = forms.CharField()
    slot = forms.BooleanField(required=False)

    def change(self, visit: Visit, fight: Fight) -> Done:
        id_ = self.cleaned_data["id"]
        foe = fight.foes.get(id_)
        only_slot = self.cleaned_data["slot"]

        def drop(answers: object) -> Done:
            fight.drop(id_)
            if foe and only_slot:
                fight.foes[id_] = foe
            return Done("Removed the slot." if only_slot else "Removed it from the fight.")

        if only_slot or not foe:
            return drop({})
        text = "Its wounds and its initiative slot go with it."
        return self.asked(f"Remove {foe.label}?", text, "Remove", forms.Form, drop)


class EndFight(PartyAction):
    def perform(self, visit: Visit) -> Done:
        def end(answers: object) -> Done:
            visit.party.state.pop("fight", None)
            return Done("The fight is over. Players can now tap End encounter on their sheets.")

        text = "Its foes and initiative slots are cleared."
        return self.asked("End the fight?", text, "End it", forms.Form, end)


ACTIONS: dict[str, type[PartyAction]] = {
    "add-foe": AddFoe,
    "initiative": Initiative,
    "turn": Turn,
    "hurt-foe": HurtFoe,
    "drop": Drop,
    "end-fight": EndFight,
}
