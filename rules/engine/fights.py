"""A fight as any game keeps it: its foes, the initiative slots, and whose turn it is."""

from collections.abc import Collection
from itertools import count
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, field_validator

from rules.engine.problems import Code, Refusal, Stale

MAX_FOES = 30
Side = Literal["pc", "npc"]


class PartyRecord(BaseModel):
    """Part of what a party stores."""

    model_config = ConfigDict(defer_build=True)

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


class Combatant(PartyRecord):
    """A foe in a fight. Each game adds its numbers."""

    label: str
    place: int = 0  # among the foes, since PostgreSQL does not keep the order of JSON keys
    revealed: bool = False  # players can see it, and attack it


class Slot(PartyRecord):
    """A place in the initiative order. `name` is who rolled it, and each game adds the roll."""

    side: Side
    name: str

    @property
    def rolled(self) -> tuple[int, ...]:
        """The numbers that order the slots, highest first."""
        raise NotImplementedError


C = TypeVar("C", bound=Combatant)
S = TypeVar("S", bound=Slot)


class Fight(PartyRecord, Generic[C, S]):
    shares_slots: ClassVar[bool]  # anyone of a side may take its slot; if not, only who rolled it

    foes: dict[str, C] = {}
    slots: dict[str, S] = {}  # by the id of the character or foe that rolled
    round: int = 0  # 0 until it begins
    turn: str = ""  # the id of the current slot
    acted: list[str] = []  # who has had their turn this round
    arranged: list[str] = []  # the order of the slots, once the GM has changed it
    leaving: list[str] = []  # the slots of those who acted and then left; they last out the round
    begun: int = 0  # the latest round to have begun, which stepping back does not lower

    @field_validator("foes")
    @classmethod
    def _as_added(cls, foes: dict[str, C]) -> dict[str, C]:
        return dict(sorted(foes.items(), key=lambda each: each[1].place))

    @property
    def order(self) -> list[str]:
        """The best roll first, and the players' side wins a tie. What the GM arranged stands."""
        rolled = sorted(sorted(self.slots), key=self._standing, reverse=True)
        arranged = (id_ for id_ in self.arranged if id_ in self.slots)
        return [next(arranged) if id_ in self.arranged else id_ for id_ in rolled]

    def _standing(self, id_: str) -> tuple[tuple[int, ...], bool]:
        return self.slots[id_].rolled, self.slots[id_].side == "pc"

    def of_side(self, side: Side) -> list[str]:
        return [id_ for id_ in self.order if self.slots[id_].side == side]

    def unused(self, out: Collection[str]) -> set[str]:
        """The slots that go unused: a side that shares them keeps its best."""
        idle = [id_ for id_ in self.slots if id_ in out and id_ not in self.acted]
        if not self.shares_slots:
            return set(idle)
        unused = set()
        for side in {self.slots[id_].side for id_ in idle}:
            fewer = sum(self.slots[id_].side == side for id_ in idle)
            unused.update(self.of_side(side)[-fewer:])
        return unused

    def is_turn_of(self, id_: str, side: Side) -> bool:
        if not self.round or id_ in self.acted:
            return False
        return self.slots[self.turn].side == side if self.shares_slots else self.turn == id_

    def step(self, by: Literal[1, -1], out: Collection[str] = ()) -> None:
        """Move to the next slot that someone can use, or back to the last."""
        if not self.slots:
            raise Refusal(Code.OUT_OF_ORDER, "No one has rolled initiative yet.")
        for _ in range(len(self.slots)):
            self._shift(by)
            if not (self.turn in self.unused(out) or (by > 0 and self.is_spent(out))):
                return

    def _shift(self, by: Literal[1, -1]) -> None:
        order = self.order
        place = order.index(self.turn) + by if self.round else -1
        if 0 <= place < len(order):
            self.turn = order[place]
            return
        for id_ in self.leaving:
            self.slots.pop(id_, None)
        self.round = max(0, self.round + by) if self.slots else 0
        self.acted, self.leaving = [], []
        self.turn = self.order[0 if by > 0 else -1] if self.round else ""

    def is_spent(self, out: Collection[str]) -> bool:
        """Whether all who could take the current slot have acted already, or are out."""
        if not self.round:
            return False
        side = self.of_side(self.slots[self.turn].side) if self.shares_slots else [self.turn]
        return all(id_ in self.acted or id_ in out for id_ in side)

    def move(self, id_: str, by: Literal[1, -1]) -> None:
        """Swap a slot with the one after it, or the one before."""
        order = self.order
        if id_ not in order:
            raise Stale("That slot has left the fight.")
        here = order.index(id_)
        there = max(0, min(here + by, len(order) - 1))
        order[here], order[there] = order[there], order[here]
        self.arranged = order

    def add(self, id_: str, foe: C) -> C:
        """Add a foe, numbered if another has its label."""
        if len(self.foes) >= MAX_FOES:
            raise Refusal(Code.OVER_LIMIT, f"A fight holds {MAX_FOES} foes or groups at most.")
        taken = {each.label for each in self.foes.values()}
        if foe.label in taken:
            numbered = (f"{foe.label} {n}" for n in count(2))
            foe.label = next(label for label in numbered if label not in taken)
        foe.place = 1 + max((each.place for each in self.foes.values()), default=0)
        self.foes[id_] = foe
        return foe

    def drop_slot(self, id_: str) -> None:
        if self.turn == id_:
            self._shift(1)
        self.slots.pop(id_, None)
        self.arranged = [each for each in self.arranged if each != id_]
        if not self.slots:
            self.round, self.turn, self.begun = 0, "", 0

    def drop(self, id_: str) -> None:
        """Someone leaves. A side that shares its slots loses its last, whoever rolled that."""
        self.foes.pop(id_, None)
        if self.shares_slots and id_ in self.slots and id_ not in self.leaving:
            staying = [
                each for each in self.of_side(self.slots[id_].side) if each not in self.leaving
            ]
            last = staying[-1]
            self.slots[id_], self.slots[last] = self.slots[last], self.slots[id_]
            swapped = {id_: last, last: id_}
            self.turn = swapped.get(self.turn, self.turn)
            self.arranged = [swapped.get(each, each) for each in self.arranged]
            if id_ in self.acted and len(staying) > 1:  # an ally may still need that slot
                self.leaving = [*self.leaving, id_]
                return
        self.drop_slot(id_)

    def drop_absent(self, characters: Collection[str]) -> None:
        """Drop the slots of characters who have left the party."""
        for id_ in sorted(self.slots.keys() - {*self.foes, *characters, *self.leaving}):
            self.drop(id_)
