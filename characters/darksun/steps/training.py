"""Characteristics and skills."""

from functools import lru_cache
from typing import NamedTuple

from django.http import QueryDict

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.display import planning
from characters.darksun.display.rows import GROUPS, SkillRow, skill_row
from characters.display import controls
from characters.display.controls import Control
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.entries.grants import MAX_GRANT, Grant
from rules.darksun.engine.creation.entries.story import MAX_AWARD, Award
from rules.darksun.engine.creation.entries.training import BOUGHT, BuyCharacteristic, BuySkill
from rules.darksun.engine.dice import at_average
from rules.darksun.engine.rulebook import CHARACTERISTICS, Skill
from rules.darksun.engine.sheet.pools import Modifier, Pool
from rules.engine.explained import Part
from rules.engine.odds import percent
from rules.engine.problems import Code
from rules.engine.replay import Line


class Card(NamedTuple):
    """A characteristic on offer."""

    slug: str
    name: str
    meaning: str
    rating: int
    gifts: tuple[Part, ...]  # what has raised it, besides the race and XP
    skills: tuple[Skill, ...]  # the career skills that use it
    more: Control
    less: Control | None


def characteristics(builder: DarkSunBuilder, query: QueryDict) -> Context:
    last = {e.characteristic: line for line, e in builder.draft.lines_of(BuyCharacteristic)}
    cards = [_card(builder, slug, last.get(slug)) for slug in CHARACTERISTICS]
    return {"cards": cards, "awards": controls.latest(builder.draft, Award), "max_award": MAX_AWARD}


def _card(builder: DarkSunBuilder, slug: str, last: Line[Build] | None) -> Card:
    draft, build, term = builder.draft, builder.build, builder.book.terms.get(slug)
    offer = draft.offer(BuyCharacteristic(characteristic=slug))
    skills = [builder.book.skills[each] for each in sorted(build.career_skills)]
    return Card(
        slug=slug,
        name=CHARACTERISTICS[slug],
        meaning=term.text if term else "",
        rating=build.characteristics[slug],
        gifts=tuple(e for e in build.parts_of("characteristic", slug)[1:] if e.source != BOUGHT),
        skills=tuple(skill for skill in skills if skill.characteristic == slug),
        more=controls.buy(f"buy-{slug}", offer, True, action="characteristic", characteristic=slug),
        less=controls.undo(f"undo-{slug}", draft, last, True) if last else None,
    )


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
    """`?show=` picks the career skills, those with ranks, all, or those of a characteristic."""
    build, table, shown = builder.build, builder.book.skills, query.get("show", "")
    owned = [slug for slug in table if build.ranks[slug]]
    if shown in CHARACTERISTICS:
        slugs = [slug for slug, each in table.items() if each.characteristic == shown]
    elif shown in ("owned", "all"):
        slugs = owned if shown == "owned" else list(table)
    else:
        shown, slugs = "career", [slug for slug in table if slug in build.career_skills]
    groups: dict[str, list[SkillRow]] = {"career": []} | {group: [] for group in GROUPS}
    for row in skill_rows(builder, slugs):
        groups["career" if row.career else row.skill.group].append(row)
    tabs = (("career", "Career", 0), ("owned", "Owned", len(owned)), ("all", "All", 0))
    return {
        "groups": {name: rows for name, rows in groups.items() if rows},
        "tabs": (*tabs, *((slug, name, 0) for slug, name in CHARACTERISTICS.items())),
        "shown": shown,
    }


def skill_rows(builder: DarkSunBuilder, slugs: list[str]) -> list[SkillRow]:
    draft, pools = builder.draft, builder.sheet.pools
    last = {entry.skill: line for line, entry in draft.recent_lines_of(BuySkill)}
    bases = {s: (pools[s], last.get(s), each) for s, each in draft.bases_of_ranks(slugs).items()}
    return builder.reused("skills", lambda slug: _row(builder, pools[slug], last.get(slug)), bases)


def _row(builder: DarkSunBuilder, pool: Pool, last: Line[Build] | None) -> SkillRow:
    slug = pool.skill.slug
    offer = builder.draft.offer(BuySkill(skill=slug))
    more = controls.buy(f"buy-{slug}", offer, True, action="skill", skill=slug)
    if pool.skill.retired:
        more = controls.judged(more, builder.barred("skill", pool.skill))
    less = controls.undo(f"undo-{slug}", builder.draft, last, True) if last else None
    capped = offer.refusal and offer.refusal.code == Code.OVER_LIMIT
    odds = _odds(pool.skill, pool.rating, pool.rank, pool.modifiers, not capped)
    return skill_row(f"row-{slug}", pool, more, less)._replace(odds=odds)


@lru_cache(maxsize=4096)
def _odds(
    skill: Skill, rating: int, rank: int, modifiers: tuple[Modifier, ...], rises: bool
) -> tuple[str, ...]:
    """The chance at Average difficulty now, and with another rank."""
    ranks = (rank, rank + 1) if rises else (rank,)
    pools = (Pool(skill, rating, each, False, modifiers) for each in ranks)
    return tuple(percent(at_average(pool)) for pool in pools)
