"""A fight as the GM keeps it: foes and their wounds, initiative slots, and whose turn it is."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from rules.darksun.engine.dice.adversaries import Foe
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import Result, throw
from rules.darksun.engine.rulebook import Adversary, Rulebook
from rules.darksun.engine.sheet.active import Active
from rules.darksun.engine.sheet.pools import on_checks
from rules.engine.play import on_track
from rules.engine.problems import Code, Refusal

MAX_FOES = 30


class PartyRecord(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Combatant(PartyRecord):
    """One adversary, or one group of minions."""

    adversary: str
    label: str
    place: int = 0  # among the foes, since PostgreSQL does not keep the order of JSON keys
    number: int = 1
    wounds: int = 0
    strain: int = 0

    def standing(self, adversary: Adversary) -> int:
        """How many are left: one falls each time the wounds pass another threshold's worth."""
        if adversary.strain and self.strain > adversary.strain:
            return 0
        return max(0, self.number - max(0, self.wounds - 1) // max(1, adversary.wounds))

    def hurt(self, adversary: Adversary, amount: int, strain: bool) -> str:
        """Returns the track that moved: a foe with no strain threshold takes strain as wounds."""
        if strain and adversary.strain:
            self.strain = on_track(self.strain + amount)
            return "strain"
        self.wounds = on_track(self.wounds + amount)
        return "wounds"

    def foe(self, book: Rulebook) -> Foe:
        adversary = book.adversaries[self.adversary]
        return Foe(book, adversary, max(1, self.standing(adversary)), self.label)


class Slot(PartyRecord):
    """A place in the initiative order, for anyone of its side. `name` is who rolled it."""

    side: Literal["pc", "npc"]
    name: str
    success: int
    advantage: int


class Fight(PartyRecord):
    foes: dict[str, Combatant] = {}
    slots: dict[str, Slot] = {}  # by the id of the character or foe that rolled
    round: int = 0  # 0 until it begins
    turn: str = ""

    @field_validator("foes")
    @classmethod
    def _as_added(cls, foes: dict[str, Combatant]) -> dict[str, Combatant]:
        return dict(sorted(foes.items(), key=lambda each: each[1].place))

    @property
    def order(self) -> list[str]:
        """By success, then advantage; the players' side wins what is still tied."""

        def place(id_: str) -> tuple[int, int, bool, str]:
            slot = self.slots[id_]
            return -slot.success, -slot.advantage, slot.side != "pc", id_

        return sorted(self.slots, key=place)

    def add(self, id_: str, adversary: Adversary, number: int) -> Combatant:
        if len(self.foes) >= MAX_FOES:
            raise Refusal(Code.OVER_LIMIT, f"A fight holds {MAX_FOES} foes or groups at most.")
        labels = (adversary.name + (f" {n}" if n > 1 else "") for n in range(1, MAX_FOES + 2))
        label = next(
            each for each in labels if all(each != foe.label for foe in self.foes.values())
        )
        number = number if adversary.tier == "minion" else 1
        place = 1 + max((each.place for each in self.foes.values()), default=0)
        foe = self.foes[id_] = Combatant(
            adversary=adversary.slug, label=label, place=place, number=number
        )
        return foe

    def step(self, by: Literal[1, -1]) -> None:
        order = self.order
        if not order:
            raise Refusal(Code.OUT_OF_ORDER, "No one has rolled initiative yet.")
        now = (self.round - 1) * len(order) + order.index(self.turn) if self.round else -1
        rounds, place = divmod(max(-1, now + by), len(order))
        self.round, self.turn = rounds + 1, order[place] if rounds >= 0 else ""

    def drop_slot(self, id_: str) -> None:
        if self.turn == id_:
            self.step(1)
        self.slots.pop(id_, None)
        if not self.slots:
            self.round, self.turn = 0, ""

    def drop(self, id_: str) -> None:
        self.drop_slot(id_)
        self.foes.pop(id_, None)

    def drop_absent(self, book: Rulebook, characters: Collection[str]) -> None:
        """Drop foes that the party's rules no longer have, and slots whose roller has left."""
        for id_, foe in list(self.foes.items()):
            if foe.adversary not in book.adversaries:
                self.drop(id_)
        for id_ in self.slots.keys() - {*self.foes, *characters}:
            self.drop(id_)


def adversary_damage(adversary: Adversary, damage: int, pierce: int) -> int:
    return max(0, damage - max(0, adversary.soak - pierce))


def roll_initiative(check: Check, actives: Sequence[Active], random: Random) -> Result:
    """A skill check with no difficulty, and with all that applies to initiative switched on."""
    check = replace(check, pool=check.pool.plus(on_checks(actives, "initiative")))
    on = [each.key for each in check.situational if each.for_initiative]
    result = throw(replace(check, switched_on=on).at(0), random)
    if not result.pips:
        return result
    added = (*result.added, *["success"] * result.count("light"))
    return result.model_copy(update={"added": added, "spent": "Light pips are successes."})
