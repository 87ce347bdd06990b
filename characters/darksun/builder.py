"""A Dark Sun character, opened: its draft, its play state and its sheet."""

from functools import cached_property

from characters.builder import Builder
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.play.state import State
from rules.darksun.engine.report import concept
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.entries import Raw


class DarkSunBuilder(Builder[DarkSunDraft]):
    game = "darksun"
    pending_key = "specialisation"  # a career's first pick, until the second is made
    book: Rulebook

    @classmethod
    def draft_of(cls, book: Rulebook, ledger: list[Raw]) -> DarkSunDraft:
        return DarkSunDraft.open(book, ledger)

    @property
    def build(self) -> Build:
        return self.draft.build

    @cached_property
    def state(self) -> State:
        return State.read(self.character.play)

    @cached_property
    def sheet(self) -> Sheet:
        bearing = self.state.equipped, self.state.status(self.build)
        return self.remembered("sheet", bearing, lambda: Sheet(self.build, *bearing))

    @property
    def concept(self) -> str:
        return concept(self.sheet)

    @property
    def origin(self) -> str:
        return self.build.race.slug if self.build.race else ""
