"""A whole character: the opening, then characteristics, the rest of the XP, and gear."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from rules.darksun.engine.advisor import foundation, kits, opening, paths, reasons, weapons
from rules.darksun.engine.advisor import interests as liking
from rules.darksun.engine.advisor.goals import POWER, TALENT, Goal
from rules.darksun.engine.advisor.interests import Interests, casts_with, plain_odds
from rules.darksun.engine.advisor.outfit import Outfitter, on_sale
from rules.darksun.engine.advisor.spending import Spender
from rules.darksun.engine.creation import random_tables
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.opening import ChooseCareer, ChooseRace
from rules.darksun.engine.creation.entries.story import Finish, awards
from rules.darksun.engine.play.state import State
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.trees import BASE
from rules.engine.advice import Advisor, Kit, Plan, Suggestion, most_different
from rules.engine.catalog import Named, offered
from rules.engine.problems import Refusal

FOR_TALENTS = 10  # XP that characteristics leave, so that there is something special too


class Start(NamedTuple):
    odds: float
    race: str
    career: tuple[str, ...]


class DarkSunAdvisor(Advisor[DarkSunDraft]):
    origin_noun = "Race"
    measure = "the exact chance of success at Average difficulty"
    max_xp = 5000

    @staticmethod
    def aims(book: Rulebook) -> dict[str, list[Named]]:
        groups: dict[str, list[Named]] = {}
        for skill in offered(book.skills).values():
            groups.setdefault(f"{skill.group.capitalize()} skills", []).append(skill)
        return dict(sorted(groups.items()))

    @staticmethod
    def origins(book: Rulebook) -> list[Named]:
        return list(offered(book.races).values())

    def complete(self, draft: DarkSunDraft) -> Plan[DarkSunDraft]:
        brief, state = self.brief, self.brief.state or State()
        draft = brief.housed(opening.with_career(opening.with_race(draft, brief), brief))
        interests = liking.of(draft.build, brief)
        draft = opening.with_free_ranks(draft, brief, interests)
        draft = opening.with_story(draft, brief)
        with suppress(Refusal):  # none is pinned, or it is out of reach
            goal = Goal.read(draft.build, state.goal or "")
            draft = paths.cheapest(draft, goal, brief.barred).follow(draft, {})
        if brief.aims:
            draft = self._with_arts(draft, brief.aims)
            draft = draft.add_all(foundation.for_aims(draft.build, interests, brief.aims).entries)
        arts = [slug for slug in draft.book.skills if draft.build.ranks[slug]]
        reserve = draft.build.xp_available - self._with_arts(draft, arts).build.xp_available
        draft = draft.add_all(
            foundation.for_career(draft, interests, reserve + FOR_TALENTS).entries
        )
        draft = self._spent(self._with_arts(draft, arts), interests)
        for_sale = on_sale(draft.book, brief)
        outfitter = Outfitter(draft, brief, interests, for_sale)
        outfitter.outfit(weapons.ranked(draft.build, brief, for_sale, brief.taste))
        return Plan(outfitter.draft, opening.name(draft, brief), outfitter.state, outfitter.outline)

    def finish(self, draft: DarkSunDraft) -> DarkSunDraft:
        return draft.add(
            Finish(pocket_money=random_tables.pocket_money(draft.book, self.brief.dice))
        )

    def kits(self, draft: DarkSunDraft) -> list[Kit[DarkSunDraft]]:
        return kits.for_draft(draft, self.brief)

    def veteran(self, draft: DarkSunDraft, xp: int) -> DarkSunDraft:
        return self._spent(draft.add_all(awards(xp)), liking.of(draft.build, self.brief))

    def candidates(self, blank: DarkSunDraft) -> list[Suggestion[DarkSunDraft]]:
        starts = sorted(self._starts(blank), key=lambda start: -start.odds)
        chosen = most_different(starts, lambda start: start.career, lambda start: start.race)
        plans = (self.complete(_opened(blank, each.race, each.career)) for each in chosen)
        return [reasons.suggestion(plan, self.brief.aims) for plan in plans]

    def _starts(self, blank: DarkSunDraft) -> list[Start]:
        """Every race with every career. Careers that list the aims alike are tried only once."""
        book, brief = blank.book, self.brief
        races = [e.slug for e in brief.allowed("race", book.races.values())]
        pairs = list(
            combinations(brief.allowed("specialisation", book.specialisations.values()), 2)
        )
        brief.taste.shuffle(pairs)
        tried: dict[object, float] = {}
        starts = []
        for race in [brief.origin] if brief.origin else races:
            for pair in pairs:
                career = tuple(each.slug for each in pair)
                alike = race, *(sum(aim in e.career_skills for e in pair) for aim in brief.aims)
                if alike not in tried:
                    tried[alike] = self._odds(_opened(blank, race, career))
                # Of equals, the career that makes most use of the same characteristics.
                needed = {book.skills[aim].characteristic for aim in brief.aims}
                kin = sum(
                    book.skills[s].characteristic in needed for e in pair for s in e.career_skills
                )
                starts.append(Start(tried[alike] + kin / 10_000, race, career))
        return starts

    def _odds(self, draft: DarkSunDraft) -> float:
        """The sum of the chances at the aims, with all XP spent on them."""
        aims = self.brief.aims
        interests = {slug: float(slug in aims) for slug in draft.book.skills}
        build = self._with_arts(opening.with_free_ranks(draft, self.brief, interests), aims).build
        skills = (draft.book.skills[slug] for slug in aims)
        now = (
            plain_odds(e, build.characteristics[e.characteristic], build.ranks[e.slug])
            for e in skills
        )
        return sum(now) + foundation.for_aims(build, interests, aims).gain

    def _with_arts(self, draft: DarkSunDraft, skills: Sequence[str]) -> DarkSunDraft:
        """Buy what a magic skill is no use without: its casting talent, or a first power."""
        book, goals = draft.book, []
        for talent in book.talents.values():
            if any(slug in skills for slug in casts_with(talent)):
                goals.append(Goal(TALENT, talent.slug, "1"))
        powers = [e for e in offered(book.powers).values() if e.requires_skill in skills]
        if powers and not draft.build.powers:
            plain = [each for each in powers if not each.warning] or powers
            goals.append(Goal(POWER, self.brief.taste.choice(plain).slug, BASE))
        for goal in goals:
            with suppress(Refusal):  # it is owned, or out of reach
                draft = paths.cheapest(draft, goal, self.brief.barred).follow(draft, {})
        return draft

    def _spent(self, draft: DarkSunDraft, interests: Interests) -> DarkSunDraft:
        # A draft may settle for less than it was charged, which leaves more to spend.
        while entries := list(Spender(draft.build, self.brief, interests).purchases()):
            draft = draft.add_all(entries)
        return draft


def _opened(blank: DarkSunDraft, race: str, career: tuple[str, ...]) -> DarkSunDraft:
    return blank.add_all([ChooseRace(race=race), ChooseCareer(specialisations=list(career))])
