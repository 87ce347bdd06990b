"""Characteristics and skills."""

from functools import lru_cache

from django.http import QueryDict

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.display import planning
from characters.darksun.display.rows import GROUPS, SkillRow, skill_row
from characters.display import controls
from rules.darksun.engine.creation.entries.grants import MAX_GRANT, Grant
from rules.darksun.engine.creation.entries.story import MAX_AWARD, Award
from rules.darksun.engine.creation.entries.training import BOUGHT, BuyCharacteristic, BuySkill
from rules.darksun.engine.dice import at_average
from rules.darksun.engine.rulebook import CHARACTERISTICS, Skill
from rules.darksun.engine.sheet.pools import Modifier, Pool
from rules.engine.odds import percent
from rules.engine.problems import Code


def characteristics(builder: DarkSunBuilder, query: QueryDict) -> Context:
    draft, build = builder.draft, builder.build
    last = {entry.characteristic: line for line, entry in draft.lines_of(BuyCharacteristic)}
    cards = []
    for slug, name in CHARACTERISTICS.items():
        offer, line = draft.offer(BuyCharacteristic(characteristic=slug)), last.get(slug)
        skills = (builder.book.skills[each] for each in sorted(build.career_skills))
        raised = build.parts_of("characteristic", slug)[1:]
        more = controls.buy(
            f"buy-{slug}", offer, True, action="characteristic", characteristic=slug
        )
        cards.append(
            {
                "slug": slug,
                "name": name,
                "term": builder.book.terms.get(slug),
                "rating": build.characteristics[slug],
                "gifts": tuple(part for part in raised if part.source != BOUGHT),
                "skills": tuple(skill for skill in skills if skill.characteristic == slug),
                "more": more,
                "less": controls.undo(f"undo-{slug}", draft, line, True) if line else None,
            }
        )
    return {"cards": cards, "awards": controls.latest(builder.draft, Award), "max_award": MAX_AWARD}


def experience(builder: DarkSunBuilder, query: QueryDict) -> Context:
    return {
        "awards": controls.latest(builder.draft, Award),
        "grants": controls.latest(builder.draft, Grant),
        "max_award": MAX_AWARD,
        "goal": planning.pinned(builder),
        "max_grant": MAX_GRANT,
        "characteristics": CHARACTERISTICS,
    }


def skills(builder: DarkSunBuilder, query: QueryDict) -> Context:
    groups: dict[str, list[SkillRow]] = {"career": []} | {group: [] for group in GROUPS}
    for row in skill_rows(builder, list(builder.book.skills)):
        groups["career" if row.career else row.skill.group].append(row)
    return {"groups": {name: rows for name, rows in groups.items() if rows}}


def skill_rows(builder: DarkSunBuilder, slugs: list[str]) -> list[SkillRow]:
    draft = builder.draft
    last = {entry.skill: line for line, entry in draft.recent_lines_of(BuySkill)}
    rows = []
    for slug in slugs:
        offer, line = draft.offer(BuySkill(skill=slug)), last.get(slug)
        more = controls.buy(f"buy-{slug}", offer, True, action="skill", skill=slug)
        if (skill := builder.book.skills[slug]).retired:
            more = controls.judged(more, builder.barred("skill", skill))
        less = controls.undo(f"undo-{slug}", draft, line, True) if line else None
        pool = builder.sheet.pools[slug]
        row = skill_row(f"row-{slug}", pool, more, less)
        capped = offer.refusal and offer.refusal.code == Code.OVER_LIMIT
        odds = _odds(pool.skill, pool.rating, pool.rank, pool.modifiers, not capped)
        rows.append(row._replace(odds=odds))
    return rows


@lru_cache(maxsize=4096)
def _odds(
    skill: Skill, rating: int, rank: int, modifiers: tuple[Modifier, ...], rises: bool
) -> tuple[str, ...]:
    """The chance at Average difficulty now, and with another rank."""
    ranks = (rank, rank + 1) if rises else (rank,)
    pools = (Pool(skill, rating, each, False, modifiers) for each in ranks)
    return tuple(percent(at_average(pool)) for pool in pools)
