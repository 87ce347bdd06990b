"""A character and a foe, as the rules of a fight see them: alike."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from rules.darksun.engine.dice.adversaries import Foe
from rules.darksun.engine.play import harm
from rules.darksun.engine.play.fights import Combatant
from rules.darksun.engine.play.state import State, status_of, switched
from rules.darksun.engine.rulebook import Adversary, Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.sheet.lasting import MAX_LASTING, Lasting
from rules.engine import scenes
from rules.engine.explained import Part, Total
from rules.engine.fights import Side
from rules.engine.play import Stored, on_track
from rules.engine.problems import Code, Refusal, counted, find


class Fighter(scenes.Fighter):
    book: Rulebook
    sheet: Sheet | Foe  # either has `actives`, `pools`, `ratings` and `status`
    state: State | Combatant  # either has `wounds`, `strain`, `injuries`, `conditions`, `lasting`

    @property
    @abstractmethod
    def talents(self) -> Mapping[str, int]: ...

    @property
    @abstractmethod
    def silhouette(self) -> int: ...

    @property
    def has_strain(self) -> bool:
        return True

    @abstractmethod
    def defense(self, against: str) -> Total: ...

    @abstractmethod
    def soak(self, pierce: int = 0) -> Total: ...

    @abstractmethod
    def update(self, **fields: Any) -> None: ...

    @abstractmethod
    def injure(self, injury: harm.SufferInjury) -> str:
        """Suffer a Critical Injury, and say which."""

    def suffer(self, track: harm.Track, amount: int) -> str:
        """Says nothing that only the GM knows of a foe. One with no strain takes it as wounds."""
        track = track if self.has_strain else "wounds"
        was, was_out = getattr(self.state, track), self.out
        now = on_track(was + amount)
        self.update(**{track: now})
        if amount < 0:
            verb = "heals" if track == "wounds" else "sheds"
            return f"{self.name} {verb} {harm.amount_of(track, was - now)}."
        down = ", and is out of the fight" if self.out and not was_out else ""
        return f"{self.name} takes {harm.amount_of(track, amount)}{down}."

    def add_condition(self, slug: str) -> str:
        name = find(self.book.conditions, slug, "condition").name.lower()
        self.update(conditions=switched(self.state.conditions, slug, True))
        return f"{self.name} is {name}."

    def hold(self, lasting: Lasting) -> None:
        if len(self.state.lasting) >= MAX_LASTING:
            message = f"{self.name} has {MAX_LASTING} lasting effects, the most. End one first."
            raise Refusal(Code.OVER_LIMIT, message)
        self.update(lasting=[*self.state.lasting, lasting])

    def end(self, ended: Sequence[Lasting]) -> None:
        if ended:
            self.update(lasting=[each for each in self.state.lasting if each not in ended])


class Hero(scenes.Hero[Sheet, State], Fighter):
    sheet: Sheet
    state: State

    def __init__(self, id_: str, name: str, sheet: Sheet, state: State) -> None:
        super().__init__(id_, name, sheet, state)
        self.book = sheet.book

    @property
    def out(self) -> bool:
        return harm.out_of_the_fight(self.sheet, self.state)

    @property
    def talents(self) -> Mapping[str, int]:
        return self.sheet.build.talents

    @property
    def silhouette(self) -> int:
        return self.sheet.build.race.silhouette if self.sheet.build.race else 1

    def defense(self, against: str) -> Total:
        return self.sheet.melee_defense if against == "melee" else self.sheet.ranged_defense

    def soak(self, pierce: int = 0) -> Total:
        return harm.soak_against(self.sheet, pierce)

    def unhurt(self) -> "Hero":
        state = State(equipped=self.state.equipped, set_down=self.state.set_down)
        build = self.sheet.build
        return Hero(self.id, self.name, Sheet(build, state.equipped, state.status(build)), state)

    def become(self, state: State) -> None:
        self.state, status = state, state.status(self.sheet.build)
        if status != self.sheet.status:
            self.sheet = Sheet(self.sheet.build, state.equipped, status)

    def update(self, **fields: Any) -> None:
        self.become(replace(self.state, **fields))

    def injure(self, injury: harm.SufferInjury) -> str:
        return f"{self.name}: {self.does(injury).words}"


class Enemy(Fighter):
    side: Side = "npc"
    sheet: Foe
    state: Combatant

    def __init__(
        self, id_: str, book: Rulebook, combatant: Combatant, adversary: Adversary | None = None
    ) -> None:
        """`adversary` is a stat block that the rulebook lacks."""
        self.id, self.book, self.state, self.name = id_, book, combatant, combatant.label
        own = combatant.block.adversary() if combatant.block else adversary
        self.adversary = own or book.adversaries[combatant.adversary]
        self.update()

    @property
    def standing(self) -> int:
        return self.state.standing(self.adversary)

    @property
    def out(self) -> bool:
        return not self.standing

    @property
    def hidden(self) -> bool:
        return not self.state.revealed

    @property
    def is_minion(self) -> bool:
        return self.adversary.tier == "minion"

    @property
    def critical_wounds(self) -> int:
        """What a Critical Injury does to minions."""
        return self.adversary.wounds + 1

    @property
    def talents(self) -> Mapping[str, int]:
        return self.adversary.talents

    @property
    def silhouette(self) -> int:
        return self.adversary.silhouette or 1

    @property
    def has_strain(self) -> bool:
        return bool(self.adversary.strain)

    def defense(self, against: str) -> Total:
        return self.sheet.defense(against)

    def soak(self, pierce: int = 0) -> Total:
        return Total.of([Part("soak", self.adversary.soak), Part("Pierce", -pierce)]).at_least(0)

    def update(self, **fields: Any) -> None:
        state = self.state
        for name, value in fields.items():
            setattr(state, name, value)
        status = status_of(self.book, state.injuries, state.conditions, state.lasting)
        self.sheet = Foe(self.book, self.adversary, max(1, self.standing), state.label, status)

    def clear(self, key: str) -> None:
        """Take off a condition by its slug, or an injury or a lasting effect by its id."""
        self.update(
            conditions=switched(self.state.conditions, key, False),
            injuries=[each for each in self.state.injuries if each["id"] != key],
            lasting=[each for each in self.state.lasting if each["id"] != key],
        )

    def stored(self) -> Stored:
        return self.state.stored()

    def restore(self, stored: Stored) -> None:
        self.update(**vars(Combatant.model_validate(stored)))

    def suffer(self, track: harm.Track, amount: int) -> str:
        had = self.standing
        words, fallen = super().suffer(track, amount), had - self.standing
        return f"{words} {self._fell(fallen)}" if fallen > 0 and not self.out else words

    def _fell(self, fallen: int) -> str:
        return f"It loses {counted(fallen, 'minion')}, and has {self.standing} left."

    def injure(self, injury: harm.SufferInjury) -> str:
        if self.is_minion:  # one drops; saying by how many wounds would give its threshold away
            had = self.standing
            self.update(wounds=on_track(self.state.wounds + self.critical_wounds))
            then = "It is out of the fight." if self.out else self._fell(had - self.standing)
            return f"{self.name} takes a Critical Injury. {then}"
        injury = replace(injury, shows_working=False)
        suffered, held, words = injury.settled(self.book, self.sheet.status, self.sheet.actives)
        self.update(injuries=[*self.state.injuries, held])
        strain = f" {self.suffer('strain', suffered.strain)}" if suffered.strain else ""
        return f"{self.name}: {words}{strain}"


def rolled_injury(random: Random, bonus: int = 0, picked: str = "") -> harm.SufferInjury:
    id_, characteristic = f"{random.getrandbits(32):08x}", random.choice(harm.STRICKEN)
    return harm.SufferInjury(id_, characteristic, picked, random.randint(1, 100), bonus)
