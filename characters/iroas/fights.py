"""Iroas, as the shared fight pages see it."""

import secrets
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from django import forms

from characters.builder import Builder
from characters.display.meters import Meter
from characters.forms import TextField, number_field, styled
from characters.iroas.sheet import RollFigure
from characters.models import Roll
from characters.parties.fights.actions import OnFighter
from characters.parties.fights.forms import StageAction
from characters.parties.fights.games import Card, Fights, Strike
from characters.parties.fights.stage import Moment, Stage
from characters.parties.forms import PartyAction
from rules.engine.play import MAX_HARM, Stored
from rules.engine.scenes import Aftermath
from rules.iroas.engine import dice, fights
from rules.iroas.engine.fights import Enemy, Fighter, Hero, Scene
from rules.iroas.engine.health import Harm
from rules.iroas.engine.rulebook import Rulebook

MOST = 99
MOST_STRIKES = 3
MAX_NAME = 60


class TypedInitiative(forms.Form):
    total = number_field(0, MAX_HARM, label="The total of your Wits dice")


class IroasFights(Fights[Scene]):
    initiative_help = "Each rolls their Wits in d6, and the highest goes first. The GM may reorder."
    ending = "Its foes and the turn order are cleared, with any hit that has not been applied."
    typed_initiative = TypedInitiative
    options = staticmethod(fights.options)
    slot = fights.Slot

    def scene(self, book: Rulebook, party: Stored, builders: Iterable[Builder[Any]]) -> Scene:
        heroes = (Hero(str(e.character.pk), str(e.character), e.sheet, e.state) for e in builders)
        return Scene(fights.PartyState.model_validate(party), heroes)

    def working(self, scene: Scene, roll: Aftermath) -> str:
        target, blow = scene.fighters.get(roll.target), fights.blow_of(roll.result)
        if target is None or blow is None or not target.armor:
            return ""
        return f"Armor {target.armor} turns {blow.words} into {blow.through(target.armor).words}."

    def strikes(self, scene: Scene, fighter: Fighter) -> Sequence[Strike]:
        if isinstance(fighter, Enemy):
            to_hit, damage = (
                RollFigure("", "", e, None).shown for e in (fighter.to_hit, fighter.damage)
            )
            return [Strike("Attack", {}, f"To hit {to_hit} · Damage {damage}")]
        assert isinstance(fighter, Hero)
        weapons = {each.id: each.weapon.name for each in fighter.sheet.attacks}
        return [Strike(name, {"weapon": id_}) for id_, name in weapons.items()][:MOST_STRIKES]

    def card(self, scene: Scene, fighter: Fighter) -> Card:
        track, id_ = fighter.track, fighter.id
        figures: dict[str, object] = {
            "Damage": f"{track.total} of {fighter.health}"
            + (f" ({track.words})" if track.total else ""),
            "Armor": fighter.armor,
            **{name.title(): value for name, value in fighter.defenses.items()},
        }
        meters = [
            Meter.of(
                f"{id_}-{kind}",
                kind.title(),
                f"{kind} for {fighter.name}",
                value,
                0,
                action="hurt-foe",
                id=id_,
                kind=kind,
            )
            for kind, value in track._asdict().items()
            if isinstance(fighter, Enemy)
        ]
        return Card(figures, out=fighter.condition.capitalize(), meters=meters)

    def initiative_ways(self, fighter: Fighter) -> dict[str, str]:
        return {fights.WITS: "Roll Wits"}

    def roll_initiative(
        self, fighter: Fighter, way: str, random: Random
    ) -> tuple[Roll, dict[str, int]]:
        result = dice.throw(fighter.initiative, None, None, random)
        whose = f"{fighter.name}: " if isinstance(fighter, Enemy) else ""
        return Roll.of(f"{whose}Wits, for turn order", result), {"total": result.thrown.total}

    def slot_words(self, slot: fights.Slot) -> str:
        return f"rolled {slot.total}"

    def context(self, scene: Scene) -> dict[str, Any]:
        return {"quick_foe": styled(QuickFoe(auto_id="foe-%s"))}


class QuickFoe(forms.Form):
    label = TextField(label="Name", max_length=MAX_NAME, required=True)
    health = number_field(1, MAX_HARM, initial=8)
    armor = number_field(0, MOST, initial=0)
    parry = number_field(0, MAX_HARM, initial=8)
    dodge = number_field(0, MAX_HARM, initial=7)
    wits = number_field(0, dice.MAX_DICE, initial=2)
    hit_dice = number_field(0, dice.MAX_DICE, label="To hit, d6", initial=2)
    hit_bonus = number_field(-MOST, MOST, label="To hit, plus", initial=2)
    damage_dice = number_field(0, dice.MAX_DICE, label="Damage, d6", initial=1)
    damage_bonus = number_field(-MOST, MOST, label="Damage, plus", initial=2)


class AddFoe(StageAction, QuickFoe):
    revealed = forms.BooleanField(required=False)

    def on(self, stage: Stage) -> Moment:
        foe = stage.scene.fight.add(secrets.token_hex(4), fights.Combatant(**self.cleaned_data))
        return Moment(f"Added {foe.label}.", private=not foe.revealed)


class HurtFoe(OnFighter):
    kind = forms.ChoiceField(choices=[(each, each) for each in Harm._fields])
    by = number_field(-MAX_HARM, MAX_HARM)

    def on(self, stage: Stage) -> Moment:
        foe: Enemy = self.foe(stage)
        by, was = self.cleaned_data["by"], foe.condition
        some = Harm(**{self.cleaned_data["kind"]: abs(by)})
        foe.mark(foe.track.healed(some) if by < 0 else foe.track.after(some, foe.health))
        return Moment(f"{foe.name} has {foe.track.words}.", private=foe.condition == was)


ACTIONS: dict[str, type[PartyAction]] = {"add-foe": AddFoe, "hurt-foe": HurtFoe}
