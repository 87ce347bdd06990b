"""The play state, which is the health track, and every action that changes it."""

from dataclasses import dataclass

from rules.engine.play import Count, Damage, Nudge, PlayAction, Played, StoredState
from rules.iroas.engine.health import Harm, Kind
from rules.iroas.engine.sheet import Sheet


@dataclass(frozen=True)
class State(StoredState):
    lethal: Count = 0
    bruising: Count = 0

    def track(self, sheet: Sheet) -> Harm:
        return Harm(self.lethal, self.bruising).within(sheet.health.value)


Action = PlayAction[Sheet, State]


def _marked(sheet: Sheet, state: State, track: Harm, undo: str, cause: str = "") -> Played[State]:
    health = sheet.health.value
    words = f"{cause} Your track holds {track.words}, of Health {health}.".strip()
    if track == state.track(sheet):
        return Played(state, words)
    if down := track.state(health):
        words += f" You are {down}."
    return Played(State(*track), words, undo, warns=bool(down))


@dataclass(frozen=True)
class TakeHit(Action):
    do = "hit"

    kind: Kind
    damage: Damage
    armor: Damage = 0

    def apply(self, sheet: Sheet, state: State) -> Played[State]:
        blow = Harm(**{self.kind: self.damage})
        taken = blow.through(self.armor)
        cause = f"Armor {self.armor} turns {blow.words} into {taken.words}." if self.armor else ""
        track = state.track(sheet).after(taken, sheet.health.value)
        return _marked(sheet, state, track, taken.words, cause)


@dataclass(frozen=True)
class MoveTrack(Action):
    do = "track"

    track: Kind
    by: Nudge

    def apply(self, sheet: Sheet, state: State) -> Played[State]:
        some, track = Harm(**{self.track: abs(self.by)}), state.track(sheet)
        if self.by < 0:
            return _marked(sheet, state, track.healed(some), f"healing {some.words}")
        return _marked(sheet, state, track.after(some, sheet.health.value), some.words)
