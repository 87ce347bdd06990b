"""A Dark Sun character, opened: its draft, its sheet and the state of its steps."""

from functools import cached_property
from typing import Any

from characters.builders import Builder, Progress
from rules.darksun.engine.build import Build
from rules.darksun.engine.draft import DarkSunDraft
from rules.darksun.engine.report import concept
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet import Sheet


class DarkSunBuilder(Builder[DarkSunDraft]):
    game = "darksun"
    play_keys = ("equipped",)
    book: Rulebook

    def open_draft(self) -> DarkSunDraft:
        return DarkSunDraft.open(self.book, self.character.ledger)

    @property
    def build(self) -> Build:
        return self.draft.build

    @property
    def equipped(self) -> list[str]:
        return list(self.character.play.get("equipped", []))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.build, self.equipped)

    @property
    def concept(self) -> str:
        return concept(self.sheet)

    @property
    def origin(self) -> str:
        return self.build.race.slug if self.build.race else ""

    @property
    def warnings(self) -> list[str]:
        return [each.message for each in (*self.draft.replay.warnings, *self.sheet.warnings)]

    def play_after(self, draft: DarkSunDraft) -> dict[str, Any]:
        kept = [id_ for id_ in self.equipped if id_ in draft.build.possessions]
        return super().play_after(draft) | {"equipped": kept}

    def progress(self) -> dict[str, Progress]:
        build, missing = self.build, self.build.missing()
        kinds = {line.entry.do for line in self.draft.lines}
        done = {
            "race": "race" in kinds,
            "career": "career" in kinds,
            "free-ranks": "free-ranks" not in missing,
            "characteristics": "characteristic" in kinds,
            "skills": "skill" in kinds,
            "talents": "talent" in kinds,
            "psionics": bool(build.powers),
            "motivation": "motivation" in kinds,
            "wild-talent": "wild-talent" in kinds,
            "gear": "buy" in kinds,
            "details": bool(self.character.name),
            "review": build.finished,
        }
        reached = done if build.career else ("race", "career") if build.race else ("race",)
        return {
            slug: "locked" if slug not in reached else "done" if is_done else "open"
            for slug, is_done in done.items()
        }
