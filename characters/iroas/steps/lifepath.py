"""The eight steps of a character's life story, the page of derived numbers, and the review."""

from typing import NamedTuple

from django.http import QueryDict

from characters.builder import Context
from characters.details import form_fields
from characters.display.controls import Control, act, judged
from characters.display.symbols import emblem_of
from characters.iroas import sheet
from characters.iroas.builder import IroasBuilder
from rules.engine.catalog import offered
from rules.engine.problems import counted
from rules.engine.wording import Fact
from rules.iroas.engine.build import Build, Chapter
from rules.iroas.engine.draft import offer_option
from rules.iroas.engine.entries.lifepath import Finish
from rules.iroas.engine.rulebook import Option, Trait
from rules.iroas.facts import gives

TEXTS_AT = {"gender": ("pronouns", "appearance")}


class Card(NamedTuple):
    option: Option
    emblem: str
    gives: tuple[Fact, ...]
    chosen: bool
    control: Control | None


class PickRow(NamedTuple):
    trait: Trait
    rating: int
    chosen: bool
    control: Control


def step(slug: str, builder: IroasBuilder, query: QueryDict) -> Context:
    book, before = builder.book, builder.draft.before(slug)
    nation, taken = before.nation, builder.build.lifepath.get(slug)
    listed = offered(book.options_at[slug], [taken.option.slug] if taken else [])
    options = [o for o in listed.values() if not nation or o.open_to(nation.slug)]
    texts = form_fields(builder.character)
    context = {
        "entry": book.steps[slug],
        "cards": [_barred(builder, _card(before, option, taken)) for option in options],
        "fields": [texts[key] for key in TEXTS_AT.get(slug, ())],
        "due": _due(builder),
    }
    if len(options) == 1 and len(options[0].picks) == 1:
        # With one option, the pick is the whole choice, and takes one tap.
        card = _card(before, options[0], taken)._replace(control=None)
        return context | {"cards": [card], "pick_rows": _pick_rows(before, options[0], taken)}
    return context


def _card(before: Build, option: Option, taken: Chapter | None) -> Card:
    chosen = taken is not None and taken.option is option
    id_, sends = f"option-{option.slug}", act(action="step", option=option.slug)
    if chosen:
        note = "change picks" if option.picks else ""
        control = Control(id_, sends, "Chosen", option.name, "chosen", note)
    else:
        control = Control(id_, sends, "Choose", option.name)
    return Card(
        option=option,
        emblem="" if before.nation else emblem_of(IroasBuilder.game, option.slug),
        gives=gives(before.book, option, taken.picks if taken and chosen else ()),
        chosen=chosen,
        control=judged(control, offer_option(before, option).refusal),
    )


def _barred(builder: IroasBuilder, card: Card) -> Card:
    refusal = None if card.chosen else builder.barred("option", card.option)
    return card._replace(control=card.control and judged(card.control, refusal))


def _pick_rows(before: Build, option: Option, taken: Chapter | None) -> list[PickRow]:
    rows = []
    for slug, trait in before.book.pickable[option.picks[0]].items():
        chosen = taken is not None and taken.picks == (slug,)
        text, style = ("Chosen", "chosen") if chosen else ("+1", "buy")
        sends = act(action="step", option=option.slug, pick0=slug)
        control = Control(f"pick-{slug}", sends, text, trait.name, style)
        refusal = offer_option(before, option, {0: slug}).refusal
        rating = before.rating(slug) + (1 if chosen else 0)
        rows.append(PickRow(trait, rating, chosen, judged(control, refusal)))
    return rows


def _due(builder: IroasBuilder) -> Context:
    """The step that must be chosen again before the pending later choices are restored."""
    due = builder.build.next_step
    if not (due and builder.wizard.pending):
        return {}
    kept = counted(len(builder.wizard.pending), "later choice")
    return {"slug": due, "name": builder.build.step_name(due).lower(), "kept": kept}


def calculation(builder: IroasBuilder, query: QueryDict) -> Context:
    build = builder.build
    return {
        "parries": sheet.parries(builder),
        "formulas": sheet.derived(builder)[1:],
        "build": build,
        "wealth": sheet.wealth(builder)._replace(id="wealth-roll"),
        "rolled_by": sheet.ROLLED_BY[build.wealth_rolled_by],
    }


def review(builder: IroasBuilder, query: QueryDict) -> Context:
    build, texts = builder.build, form_fields(builder.character)
    finish = Control("finish", act(action="finish"), "Finish", "", "finish")
    points = f"You have {counted(build.points_left, 'Ravdoi point')} unspent, which can buy"
    shops = build.wealth_roll is not None
    advice = [
        (shops and build.points_left, points, "gear", "ravdoi", " only now."),
        (shops and not build.gear, "You have taken", "gear", "no gear", ", though it is free."),
    ]
    return {
        "fields": [texts["name"]],
        "history": sheet.history(build),
        "missing": dict(list(build.missing().items())[:1]),  # the rest follow from the first
        "advice": [line for applies, *line in advice if applies],
        "finish": judged(finish, builder.draft.offer(Finish()).refusal),
    }
