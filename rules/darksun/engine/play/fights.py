"""A fight as the GM keeps it: foes and their wounds, initiative slots, and whose turn it is."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from rules.darksun.engine.dice.adversaries import Foe
from rules.darksun.engine.rulebook import Adversary, Rulebook
from rules.engine.problems import Code, Refusal

MAX_FOES = 30


class Kept(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Combatant(Kept):
    """One adversary, or one group of minions."""

    adversary: str
    label: str
    place: int = 0  # among the foes, since PostgreSQL does not keep the order of JSON keys
    number: int = 1
    wounds: int = 0
    strain: int = 0

    def standing(self, adversary: Adversary) -> int:
        """One falls each time that the wounds pass another threshold's worth."""
        if adversary.strain and self.strain > adversary.strain:
            return 0
        return max(0, self.number - max(0, self.wounds - 1) // max(1, adversary.wounds))

    def foe(self, book: Rulebook) -> Foe:
        adversary = book.adversaries[self.adversary]
        return Foe(book, adversary, max(1, self.standing(adversary)), self.label)


class Slot(Kept):
    """Anyone of its side may act in it. `name` is only who rolled for it."""

    side: Literal["pc", "npc"]
    name: str
    success: int
    advantage: int


class Fight(Kept):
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

    def drop(self, id_: str) -> None:
        if self.turn == id_:
            self.step(1)
        self.foes.pop(id_, None)
        self.slots.pop(id_, None)
        if not self.slots:
            self.round, self.turn = 0, ""


def adversary_damage(adversary: Adversary, damage: int, pierce: int) -> int:
    return max(0, damage - max(0, adversary.soak - pierce))
