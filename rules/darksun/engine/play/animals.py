"""Mounts and an animal companion: what they carry, and their wounds."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.items import Possession
from rules.darksun.engine.play.gear import carried
from rules.darksun.engine.play.harm import amount_of
from rules.darksun.engine.play.state import Action, State, switched
from rules.darksun.engine.rulebook import Mount, Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.play import Nudge, Played, on_track
from rules.engine.problems import Code, Refusal, Stale, find
from rules.engine.wording import folded

COMPANION = "companion"  # its key among the animals
MOST_TRACKED = 10  # of one herd


class Companion(NamedTuple):
    name: str
    stat_block: str  # an adversary's slug, or empty


def companion(build: Build, state: State) -> Companion | None:
    """Until the player picks a stat block, one with the companion's name is used."""
    for slug in build.talents:
        if build.book.talents[slug].choice_type == "animal":
            name = build.talent_notes.get(slug, "")
            chosen = _named(build.book, name) if state.companion is None else state.companion
            return Companion(name, chosen)
    return None


@lru_cache(maxsize=32)
def _named(book: Rulebook, name: str) -> str:
    return next((s for s, e in book.adversaries.items() if folded(e.name) == folded(name)), "")


@dataclass(frozen=True)
class ChooseCompanion(Action):
    stat_block: str

    def apply(self, sheet: Sheet, state: State) -> Played[State]:
        words = "Saved your companion's stat block."
        return Played(replace(state, companion=self.stat_block), words)


class Animal(NamedTuple):
    """One beast that has a stat block, or one vehicle, and so can be hurt."""

    key: str
    name: str
    threshold: int
    wounds: int
    herd: str  # the id of the possession that it is one of, or COMPANION
    heals: bool = True

    @property
    def is_down(self) -> bool:
        return self.wounds > self.threshold


def mounts(build: Build) -> dict[str, Possession]:
    return {id_: held for id_, held in build.possessions.items() if isinstance(held.item, Mount)}


def animals(build: Build, state: State) -> dict[str, Animal]:
    found, blocks = [], build.book.adversaries
    for id_, held in mounts(build).items():
        block, hull = (
            blocks.get(getattr(held.item, "stat_block", "")),
            getattr(held.item, "hull", 0),
        )
        for n in range(1, min(held.quantity, MOST_TRACKED) + 1) if block or hull else ():
            name = f"{held.name} {n}" if held.quantity > 1 else held.name
            found.append(
                Animal(f"{id_}:{n}", name, block.wounds if block else hull, 0, id_, not hull)
            )
    if (own := companion(build, state)) and (block := blocks.get(own.stat_block)):
        found.append(Animal(COMPANION, own.name or "Your companion", block.wounds, 0, COMPANION))
    return {each.key: each._replace(wounds=state.animal_wounds.get(each.key, 0)) for each in found}


@dataclass(frozen=True)
class WoundAnimal(Action):
    do = "wound-animal"

    key: str
    by: Nudge

    def apply(self, sheet: Sheet, state: State) -> Played[State]:
        was = find(animals(sheet.build, state), self.key, "animal of yours")
        now = was._replace(wounds=on_track(was.wounds + self.by))
        words = f"{now.name}: {now.wounds} of {now.threshold} wounds."
        if now.wounds == was.wounds:
            return Played(state, words)
        falls = now.is_down and self.by > 0
        change = ("+" if self.by > 0 else "−") + amount_of("wounds", abs(now.wounds - was.wounds))
        state = replace(state, animal_wounds=state.animal_wounds | {now.key: now.wounds})
        words += " That is past its threshold: it is down." if falls else ""
        return Played(state, words, f"{change} on {now.name}", warns=falls)


class Load(NamedTuple):
    """What a mount, or a herd of one kind, has on its back."""

    items: list[Possession]
    capacity: int

    @property
    def weight(self) -> int:
        return ceil(sum(each.weight * each.quantity for each in self.items))

    def has_room_for(self, held: Possession) -> bool:
        return Load([*self.items, held], self.capacity).weight <= self.capacity


def load_on(build: Build, state: State, mount: Possession) -> Load:
    """A beast that is down carries nothing."""
    ids = (id_ for id_, on in state.cargo.items() if on == mount.id and id_ not in state.equipped)
    down = sum(each.is_down for each in animals(build, state).values() if each.herd == mount.id)
    items, beasts = (
        [build.possessions[e] for e in ids if e in build.possessions],
        mount.quantity - down,
    )
    bags = sorted((room_in(each) for each in items for _ in range(each.quantity)), reverse=True)
    return Load(items, getattr(mount.item, "carrying_capacity", 0) * beasts + sum(bags[:beasts]))


def room_in(held: Possession) -> int:
    """What saddlebags add to the load of the one beast that wears them."""
    stats = (e for e in held.item.effects if isinstance(e, fx.Stat) and e.target == "other")
    return sum(each.amount for each in stats if each.stat == "encumbrance-threshold")


@dataclass(frozen=True)
class Stow(Action):
    """Cargo is still owned, but like what is set down it weighs nothing on its owner."""

    do = "stow"

    id: str
    mount: str

    def apply(self, sheet: Sheet, state: State) -> Played[State]:
        held = find(sheet.build.possessions, self.id, "item")
        mount = find(mounts(sheet.build), self.mount, "mount of yours")
        load = load_on(sheet.build, state, mount)
        if isinstance(held.item, Mount):
            raise Refusal(Code.REQUIREMENT, f"{held.name} walks by itself.")
        if held in load.items:
            raise Stale(f"{held.name} is already on {mount.name}.")
        if not load.has_room_for(held):
            room = f"it carries {load.weight} of {load.capacity}"
            raise Refusal(Code.OVER_LIMIT, f"{mount.name} has no room for {held.label}: {room}.")
        state = replace(
            carried(state, held.id),
            equipped=switched(state.equipped, held.id, False),
            cargo=state.cargo | {held.id: mount.id},
        )
        return Played(state, f"{held.label} is on {mount.name}.", f"loading {held.name}")
