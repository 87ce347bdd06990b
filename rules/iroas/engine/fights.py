"""An Iroas fight: quick foes, turn order, and what a hit does."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from pydantic import Field

from rules.engine import fights, scenes
from rules.engine.explained import Part, Total
from rules.engine.fights import PartyRecord, Side
from rules.engine.play import Stored
from rules.engine.scenes import APPLY, Aftermath, Option
from rules.iroas.engine.dice import Result, Roll
from rules.iroas.engine.health import Harm
from rules.iroas.engine.play import State
from rules.iroas.engine.sheet import Sheet

WITS = "wits"  # the attribute that is rolled for turn order


class Combatant(fights.Combatant):
    """A foe that the GM typed in as a few numbers."""

    health: int
    armor: int = 0
    parry: int = 0
    dodge: int = 0
    wits: int = 2
    hit_dice: int = 2
    hit_bonus: int = 0
    damage_dice: int = 1
    damage_bonus: int = 0
    lethal: int = 0
    bruising: int = 0


class Slot(fights.Slot):
    total: int

    @property
    def rolled(self) -> tuple[int, ...]:
        return (self.total,)


class Fight(fights.Fight[Combatant, Slot]):
    shares_slots = False


class PartyState(PartyRecord):
    fight: Fight = Field(default_factory=Fight)


def _roll(source: str, dice: int, bonus: int = 0) -> Roll:
    return Roll(Total.of([Part(source, dice)]), Total.of([Part(source, bonus)]))


class Fighter(scenes.Fighter):
    health: int
    armor: int
    defenses: dict[str, int]  # "parry" and "dodge"
    wits: int
    state: State | Combatant

    @property
    def track(self) -> Harm:
        return Harm(self.state.lethal, self.state.bruising).within(self.health)

    @property
    def condition(self) -> str:
        return self.track.state(self.health) if self.track.total else ""

    @property
    def out(self) -> bool:
        return bool(self.condition)

    @property
    def initiative(self) -> Roll:
        return _roll("Wits", self.wits)

    def best_defense(self, can_parry: bool) -> str:
        return (
            "parry" if can_parry and self.defenses["parry"] >= self.defenses["dodge"] else "dodge"
        )

    @abstractmethod
    def mark(self, track: Harm) -> None: ...

    def suffer(self, blow: Harm) -> str:
        """Take a blow that armor has already met."""
        after = self.track.after(blow, self.health)
        overflows = after.lethal > self.track.lethal + blow.lethal
        self.mark(after)
        words = f"{self.name} takes {blow.words}{f', and is {self.condition}' if self.out else ''}."
        return f"{words} Bruising past a full track turns lethal." if overflows else words


class Hero(scenes.Hero[Sheet, State], Fighter):
    state: State

    def __init__(self, id_: str, name: str, sheet: Sheet, state: State) -> None:
        super().__init__(id_, name, sheet, state)
        self.health, self.wits = sheet.health.value, sheet.roll(WITS).dice.value
        self.armor = sheet.armors[0].rating if sheet.armors else 0
        self.defenses = {"parry": sheet.best_parry.value, "dodge": sheet.dodge.value}

    def mark(self, track: Harm) -> None:
        self.become(State(*track))


class Enemy(Fighter):
    side: Side = "npc"
    state: Combatant

    def __init__(self, id_: str, foe: Combatant) -> None:
        self.id, self.name, self.state = id_, foe.label, foe
        self.health, self.armor, self.wits = foe.health, foe.armor, foe.wits
        self.defenses = {"parry": foe.parry, "dodge": foe.dodge}
        self.to_hit = _roll(foe.label, foe.hit_dice, foe.hit_bonus)
        self.damage = _roll(foe.label, foe.damage_dice, foe.damage_bonus)

    @property
    def hidden(self) -> bool:
        return not self.state.revealed

    def mark(self, track: Harm) -> None:
        self.state.lethal, self.state.bruising = track

    def stored(self) -> Stored:
        return self.track._asdict()

    def restore(self, stored: Stored) -> None:
        self.mark(Harm(**stored).within(self.health))


class Scene(scenes.Scene[Fighter]):
    fight: Fight

    def __init__(self, party: PartyState, heroes: Iterable[Hero]) -> None:
        self.party, self.fight = party, party.fight
        self.heroes = own = {each.id: each for each in heroes}
        self.fight.drop_absent(own)
        self.fighters = {**own, **{id_: Enemy(id_, each) for id_, each in self.fight.foes.items()}}

    def party_state(self) -> Stored:
        return self.party.stored()

    def result_of(self, stored: Stored) -> Result:
        return Result.model_validate(stored)


def blow_of(result: Result) -> Harm | None:
    """What a hit deals, before armor."""
    if result.damage is None or result.target is None:
        return None
    return Harm(**{result.kind: max(0, result.damage)})


def options(scene: Scene, roll: Aftermath, random: Random) -> Iterator[Option]:
    by, target, blow = (
        scene.fighters.get(roll.by),
        scene.fighters.get(roll.target),
        blow_of(roll.result),
    )
    if by is None or roll.times(APPLY):
        return
    if target and blow is not None:
        taken = blow.through(target.armor)
        text, whose = f"Apply {taken.words}", target.applies_harm(by)
        if not taken.total:
            text, whose = "End turn", by.id
        yield Option(APPLY, text, whose, partial(target.suffer, taken), ends_turn=True)
    else:
        yield from scene.end_turn_option(roll)
