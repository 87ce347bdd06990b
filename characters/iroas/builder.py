"""An Iroas character, opened: its draft, its play state and its sheet."""

from functools import cached_property

from characters.builder import Builder
from rules.engine.entries import Raw
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.health import Harm
from rules.iroas.engine.play import State
from rules.iroas.engine.report import concept
from rules.iroas.engine.rulebook import Rulebook
from rules.iroas.engine.sheet import Sheet


class IroasBuilder(Builder[IroasDraft]):
    game = "iroas"
    pending_key = "waiting"  # later entries, kept while an earlier step is chosen again
    book: Rulebook

    @classmethod
    def draft_of(cls, book: Rulebook, ledger: list[Raw]) -> IroasDraft:
        return IroasDraft.open(book, ledger)

    @property
    def build(self) -> Build:
        return self.draft.build

    @property
    def state(self) -> State:
        return State.read(self.character.play)

    @cached_property
    def sheet(self) -> Sheet:
        return self.remembered("sheet", None, lambda: Sheet(self.build))

    @property
    def concept(self) -> str:
        return concept(self.build)

    @property
    def origin(self) -> str:
        return self.build.nation.slug if self.build.nation else ""

    @property
    def track(self) -> Harm:
        return self.state.track(self.sheet)
