"""A Dark Sun character, opened: its draft, its sheet and the state of its steps."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from characters.games import Builder, Change, Play, Progress
from characters.models import Roll
from rules.darksun.engine.advisor.advisor import DarkSunAdvisor
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.inventory import UseUp
from rules.darksun.engine.creation.items import Loadout, Possession
from rules.darksun.engine.dice import MAX_DICE, at_average
from rules.darksun.engine.dice.results import Result
from rules.darksun.engine.effects import Characteristic
from rules.darksun.engine.play import harm
from rules.darksun.engine.report import concept, numbers
from rules.darksun.engine.rulebook import Armour, HasEffects, Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.sheet.status import Injury, Status
from rules.darksun.engine.whole_sheet import whole_sheet
from rules.engine.catalog import offered
from rules.engine.entries import Slug
from rules.engine.problems import counted
from rules.engine.undo import Count
from rules.engine.wording import folded

MAX_INJURIES = MAX_FAVOURITES = 30
FIRST_PICK = "specialisation"  # in Character.wizard, until a second makes it a career


class HeldInjury(TypedDict):
    id: str
    injury: Slug
    characteristic: NotRequired[Characteristic]


class Favourite(TypedDict):
    spell: Slug
    effects: Annotated[list[Slug], Field(max_length=MAX_DICE)]
    using: NotRequired[Annotated[list[Slug], Field(max_length=MAX_DICE)]]


class DarkSunBuilder(Builder[DarkSunDraft]):
    game = "darksun"
    play_shapes = {
        "equipped": list[str],
        "wounds": Count,
        "strain": Count,
        "injuries": Annotated[list[HeldInjury], Field(max_length=MAX_INJURIES)],
        "conditions": list[Slug],
        "committed": list[Slug],
        "used": dict[str, Count],
        "eaten": dict[str, Count],
        "favourites": Annotated[list[Favourite], Field(max_length=MAX_FAVOURITES)],
        "companion": Slug,
        "goal": Annotated[str, Field(max_length=200)],
    }
    advisor = DarkSunAdvisor
    headings = {
        **dict.fromkeys(("race", "career", "specialisation"), "Race and career"),
        "characteristic": "Characteristics",
        **dict.fromkeys(("free-ranks", "skill"), "Skills"),
        "talent": "Talents",
        "power": "Psionics",
        **dict.fromkeys(("motivation", "wild-talent"), "Story"),
        "buy": "Gear",
    }
    pending_key = FIRST_PICK
    book: Rulebook

    def open_draft(self) -> DarkSunDraft:
        return DarkSunDraft.open(self.book, self.character.ledger)

    @property
    def build(self) -> Build:
        return self.draft.build

    @property
    def equipped(self) -> list[str]:
        return list(self.character.play.get("equipped", []))

    @property
    def injuries(self) -> list[dict[str, str]]:
        held = self.character.play.get("injuries", ())
        return [each for each in held if each["injury"] in self.book.critical_injuries]

    @cached_property
    def status(self) -> Status:
        play = self.character.play
        return Status(
            tuple(Injury(each["injury"], each.get("characteristic", "")) for each in self.injuries),
            tuple(slug for slug in play.get("conditions", ()) if slug in self.book.conditions),
            tuple(_sustained(self.build, play.get("committed", []))),
        )

    @property
    def conditions(self) -> dict[str, HasEffects]:
        """Those on offer, and any retired one that is in force."""
        held = (*self.status.conditions, *self.status.inflicted(self.book))
        return offered(self.book.conditions, held)

    @cached_property
    def sheet(self) -> Sheet:
        equipped, status = self.equipped, self.status
        return self.remembered(
            "sheet", (equipped, status), lambda: Sheet(self.build, equipped, status)
        )

    @property
    def concept(self) -> str:
        return concept(self.sheet)

    def numbers(self) -> dict[str, object]:
        return numbers(self.sheet)

    def whole_sheet(self) -> dict[str, object]:
        return whole_sheet(self.sheet, self.companion[1] if self.companion else "")

    @cached_property
    def companion(self) -> tuple[str, str] | None:
        """Its name and stat block. Until the player picks a block, one of that name will do."""
        book, build = self.book, self.build
        for slug in build.talents:
            if book.talents[slug].choice_type == "animal":
                name = build.talent_notes.get(slug, "")
                alike = (s for s, e in book.adversaries.items() if folded(e.name) == folded(name))
                return name, self.play.get("companion", next(alike, ""))
        return None

    def chances(self) -> dict[str, Fraction]:
        pools = {pool.skill.name: pool for pool in self.sheet.pools.values()}
        pools |= {each.name: each.pool for each in self.sheet.attacks if each.id}
        return {f"{name} at Average": at_average(pool) for name, pool in pools.items()}

    @property
    def origin(self) -> str:
        return self.build.race.slug if self.build.race else ""

    def play_after(self, draft: DarkSunDraft, play: Play) -> Play:
        loadout = Loadout(self.book, draft.build.possessions, play.get("equipped", ()))
        play = play | {"equipped": list(loadout.equipped)}
        if "committed" in play:
            play["committed"] = _sustained(draft.build, play["committed"])
        return play

    def entered(self, change: Change) -> Change:
        """A new weapon or suit is equipped if its place is free, and a healing item heals."""
        draft = cast(DarkSunDraft, change.draft)
        last = draft.lines[-1].entry
        if isinstance(last, UseUp):
            return self._healed(change, last.held(self.build))
        for new in draft.build.possessions.values():
            if new.equippable and new.id not in self.build.possessions:
                return self._equipping(change, new)
        return change

    def _equipping(self, change: Change, new: Possession) -> Change:
        if refusal := self.sheet.loadout.refusal(new):
            return replace(change, aside=f"It is only carried. {refusal.message}")
        play = self.play | {"equipped": [*self.equipped, new.id]}
        aside = "It is worn." if isinstance(new.item, Armour) else "It is wielded."
        return replace(change, fields={"play": play}, aside=aside)

    def _healed(self, change: Change, held: Possession) -> Change:
        play, slug = self.play, held.item.slug
        wounds, eaten = play.get("wounds", 0), play.get("eaten", {})
        heals = harm.healing(held.item, eaten.get(slug, 0))
        if heals is None:
            return change
        healed = min(heals, wounds)
        play |= {"wounds": wounds - healed, "eaten": eaten | {slug: eaten.get(slug, 0) + 1}}
        aside = f"It heals {counted(healed, 'wound')}."
        return replace(change, fields={"play": play}, aside=aside, undo=held.name)

    def unspent(self, roll: Roll) -> Roll:
        roll.record(Result.model_validate(roll.result).unspent())
        return roll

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


def _sustained(build: Build, committed: list[str]) -> list[str]:
    """Those that the character still owns, and has the dice for."""
    if not committed:
        return []
    needs = {cell.slug: cell.commits for cell in build.power_cells() if cell.commits}
    dice, kept = build.ranks[build.book.core.psionic_skill], []
    for slug in committed:
        if slug in needs and needs[slug] <= dice:
            dice -= needs[slug]
            kept.append(slug)
    return kept
