"""An Iroas character, opened: its draft, its sheet and the state of its steps."""

from functools import cached_property

from characters.games import Builder, Progress
from rules.engine.undo import Count
from rules.iroas.engine.advisor.advisor import IroasAdvisor
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.health import Harm
from rules.iroas.engine.report import concept, numbers, whole_sheet
from rules.iroas.engine.rulebook import Rulebook
from rules.iroas.engine.sheet import Sheet

WAITING = "waiting"  # in Character.wizard: entries kept while an earlier step is chosen again


class IroasBuilder(Builder[IroasDraft]):
    game = "iroas"
    play_shapes = {"lethal": Count, "bruising": Count}
    advisor = IroasAdvisor
    headings = {"step": "Life", "wealth": "Wealth", "ravdos": "Ravdoi", "gear": "Gear"}
    pending_key = WAITING
    book: Rulebook

    def open_draft(self) -> IroasDraft:
        return IroasDraft.open(self.book, self.character.ledger)

    @property
    def build(self) -> Build:
        return self.draft.build

    @cached_property
    def sheet(self) -> Sheet:
        return self.remembered("sheet", None, lambda: Sheet(self.build))

    @property
    def concept(self) -> str:
        return concept(self.build)

    def numbers(self) -> dict[str, object]:
        return numbers(self.sheet)

    def whole_sheet(self) -> dict[str, object]:
        return whole_sheet(self.sheet)

    @property
    def origin(self) -> str:
        return self.build.nation.slug if self.build.nation else ""

    @property
    def track(self) -> Harm:
        play = self.character.play
        return Harm(play.get("lethal", 0), play.get("bruising", 0)).within(self.sheet.health.value)

    def progress(self) -> dict[str, Progress]:
        build, due = self.build, self.build.next_step
        rolled = build.wealth_roll is not None
        states = {
            **{slug: (slug == due, slug in build.lifepath) for slug in self.book.steps},
            "calculation": (not due, rolled),
            "gear": (rolled, bool(build.ravdoi or build.gear)),
            "review": (bool(build.nation), build.finished),
        }
        return {
            slug: "done" if done else "open" if reached else "locked"
            for slug, (reached, done) in states.items()
        }
