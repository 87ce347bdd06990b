"""What play has done to a character, beside the ledger."""

from dataclasses import dataclass, field, replace
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.items import Loadout
from rules.darksun.engine.dice import MAX_DICE
from rules.darksun.engine.effects import Characteristic
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.sheet.status import Injury, Status
from rules.engine.entries import Slug
from rules.engine.play import Count, PlayAction, StoredState

MAX_INJURIES = MAX_FAVOURITES = 30


class HeldInjury(TypedDict):
    id: str
    injury: Slug
    characteristic: NotRequired[Characteristic]


class Favourite(TypedDict):
    spell: Slug
    effects: Annotated[list[Slug], Field(max_length=MAX_DICE)]
    using: NotRequired[Annotated[list[Slug], Field(max_length=MAX_DICE)]]


Injuries = Annotated[list[HeldInjury], Field(max_length=MAX_INJURIES)]
Favourites = Annotated[list[Favourite], Field(max_length=MAX_FAVOURITES)]


@dataclass(frozen=True)
class State(StoredState):
    equipped: list[str] = field(default_factory=list)  # item ids
    wounds: Count = 0
    strain: Count = 0
    injuries: Injuries = field(default_factory=list)
    conditions: list[Slug] = field(default_factory=list)
    committed: list[Slug] = field(default_factory=list)  # power upgrades that hold dice
    used: dict[str, Count] = field(default_factory=dict)  # of each limited ability
    eaten: dict[str, Count] = field(default_factory=dict)  # of each healing item, this session
    favourites: Favourites = field(default_factory=list)  # spells
    companion: Slug | None = None  # its stat block; empty for none, and None until chosen
    goal: Annotated[str, Field(max_length=200)] | None = None  # the key of the pinned one

    def known_injuries(self, book: Rulebook) -> list[HeldInjury]:
        """An imported character may have injuries that these rules lack."""
        return [each for each in self.injuries if each["injury"] in book.critical_injuries]

    def status(self, build: Build) -> Status:
        injuries = self.known_injuries(build.book)
        return Status(
            tuple(Injury(each["injury"], each.get("characteristic", "")) for each in injuries),
            tuple(slug for slug in self.conditions if slug in build.book.conditions),
            tuple(self._sustained(build)),
        )

    def fitted_to(self, build: Build) -> "State":
        """Less whatever a changed ledger no longer supports."""
        loadout = Loadout(build.book, build.possessions, self.equipped)
        return replace(self, equipped=list(loadout.equipped), committed=self._sustained(build))

    def _sustained(self, build: Build) -> list[str]:
        """The committed upgrades that the character still owns, and has the dice for."""
        if not self.committed:
            return []
        needs = {cell.slug: cell.commits for cell in build.power_cells() if cell.commits}
        dice, kept = build.ranks[build.book.core.psionic_skill], []
        for slug in self.committed:
            if slug in needs and needs[slug] <= dice:
                dice -= needs[slug]
                kept.append(slug)
        return kept


Action = PlayAction[Sheet, State]


def switched(slugs: list[str] | tuple[str, ...], slug: str, on: bool) -> list[str]:
    others = [each for each in slugs if each != slug]
    return [*others, slug] if on else others
