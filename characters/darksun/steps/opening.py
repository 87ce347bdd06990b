"""Race, career and free ranks."""

from collections import Counter

from django.http import QueryDict

from characters.builder import Context
from characters.darksun.actions.opening import picked
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.display.rows import SkillRow, skill_row
from characters.darksun.display.trees import specialisation_card, talent_preview
from characters.display.controls import Control, act, judged
from characters.display.symbols import emblem_of
from rules.darksun.engine.creation.build import CAREER
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.creation.entries.opening import ChooseRace, FreeRanks, free_rank_options
from rules.darksun.engine.rulebook import CHARACTERISTICS, Specialisation
from rules.darksun.engine.sheet import Sheet
from rules.engine.catalog import offered


def race(builder: DarkSunBuilder, query: QueryDict) -> Context:
    races = []
    for each in offered(builder.book.races, [builder.origin]).values():
        start = Sheet(replay(builder.book, [ChooseRace(race=each.slug).raw()]).build)
        chosen = each is builder.build.race
        text, style = ("Chosen", "chosen") if chosen else ("Choose", "buy")
        sends = act(action="race", race=each.slug)
        control = Control(f"race-{each.slug}", sends, text, each.name, style)
        races.append(
            {
                "race": each,
                "emblem": emblem_of(builder.game, each.slug),
                "ratings": tuple(each.characteristics.values()),
                "wounds": start.wound_threshold.value,
                "strain": start.strain_threshold.value,
                "chosen": chosen,
                "control": control if chosen else judged(control, builder.barred("race", each)),
            }
        )
    return {"races": races, "characteristic_names": CHARACTERISTICS}


def career(builder: DarkSunBuilder, query: QueryDict) -> Context:
    book = builder.book
    held = [book.specialisations[slug] for slug in picked(builder)]
    listings = Counter(slug for each in held for slug in each.career_skills)
    cards = [
        specialisation_card(book, each, held, _career_controls(builder, each, held), query)
        for each in offered(book.specialisations, picked(builder)).values()
    ]
    skills = [(book.skills[slug], times > 1) for slug, times in sorted(listings.items())]
    return {
        "cards": cards,
        "held": held,
        "career_skills": skills,
        "shares_skills": any(times > 1 for times in listings.values()),
        "trees": [talent_preview(book, each) for each in held],
    }


def _career_controls(
    builder: DarkSunBuilder, card: Specialisation, held: list[Specialisation]
) -> tuple[Control, ...]:
    id_ = f"pick-{card.slug}"
    if card in held:
        drop = Control(id_, act(action="career", drop=card.slug), "Drop", card.name, "undo")
        return (drop,) if len(held) == 1 else ()
    barred = builder.barred("specialisation", card)
    if len(held) < 2 or barred:
        pick = Control(id_, act(action="career", pick=card.slug), "Choose", card.name)
        return (judged(pick, barred),)
    swaps = []
    for place, old in enumerate(held):
        sends = act(action="career", pick=card.slug, drop=old.slug)
        text, spoken = f"Replace {old.name}", f"with {card.name}"
        swaps.append(Control(f"{id_}-{place}", sends, text, spoken, "quiet"))
    return tuple(swaps)


def free_ranks(builder: DarkSunBuilder, query: QueryDict) -> Context:
    build = builder.build
    sources = []
    for source, count in build.free_rank_counts().items():
        placed = build.free_ranks.get(source, [])
        options = sorted(free_rank_options(build, source))
        ability = build.race.abilities[source] if build.race and source != CAREER else None
        rows = [_free_rank_row(builder, source, placed, slug) for slug in options]
        shown = {"slug": source, "ability": ability, "count": count, "placed": len(placed)}
        sources.append(shown | {"rows": rows})
    return {"sources": sources}


def _free_rank_row(builder: DarkSunBuilder, source: str, placed: list[str], slug: str) -> SkillRow:
    had, name = placed.count(slug), builder.book.skills[slug].name
    id_, fields = f"{source}-{slug}", {"action": "free-rank", "source": source, "skill": slug}
    offer = builder.draft.offer_choice(FreeRanks(source=source, skills=[*placed, slug]))
    add, drop = act(**fields, had=had, add=1), act(**fields, had=had)
    more = Control(f"add-{id_}", add, "+ Free", f"rank of {name}", repeats=True)
    less = Control(f"drop-{id_}", drop, "Undo", f"a free rank of {name}", "undo", repeats=True)
    pool = builder.sheet.pools[slug]
    return skill_row(f"row-{id_}", pool, judged(more, offer.refusal), less if had else None)
