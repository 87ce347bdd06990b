"""The party side by side: a card for each character, and the skill matrix."""

from typing import Any, NamedTuple

from characters.builder import Builder
from characters.display.controls import Control, act, quiet
from characters.display.symbols import emblem_of
from characters.games import resume_url
from characters.parties import house, reviews
from characters.parties.actions.giving import givers
from characters.parties.reviews import Standing
from characters.parties.tables import TABLES, table_of
from characters.parties.visits import Visit


class Card(NamedTuple):
    id: str
    name: str
    player: str
    concept: str
    emblem: str
    portrait: str
    figures: tuple[tuple[str, str | int], ...]
    troubles: tuple[str, ...]
    standing: Standing | None  # for the GM and the owner
    yours_to_act: bool
    differs: bool
    url: str
    controls: tuple[Control, ...]


def card(visit: Visit, builder: Builder[Any]) -> Card:
    character, own = builder.character, visit.owns(builder)
    pk, standing = str(character.pk), reviews.standing(builder)
    private, controls = visit.gm or own, []
    waits_for_owner = own and standing.waits_for == "player"
    if waits_for_owner and builder.draft.finished:
        sends = act(action="submit", character=pk)
        controls.append(Control(f"submit-{pk}", sends, "Submit", str(character)))
    if givers(visit, builder):
        controls.append(quiet(f"give-{pk}", "Give", f"to {character}", action="give", to=pk))
    url = f"characters/{pk}/" if visit.gm else resume_url(builder) if own else ""
    return Card(
        id=pk,
        name=str(character),
        player=visit.owner_of(character),
        concept=builder.concept,
        emblem=emblem_of(builder.game, builder.origin),
        portrait=builder.portrait_url,
        figures=tuple(visit.game.tracker.figures(builder).items()) if builder.origin else (),
        troubles=tuple(table_of(visit).troubles(builder)),
        standing=standing if private else None,
        yours_to_act=(visit.gm and standing.waits_for == "gm") or waits_for_owner,
        differs=private and bool(house.differences(builder)),
        url=url,
        controls=tuple(controls),
    )


class Row(NamedTuple):
    skill: str
    cells: tuple[tuple[str, bool], ...]  # each character's value, and whether it is the best
    covered: bool


def skills_of(builder: Builder[Any]) -> dict[str, Any]:
    return builder.remembered("skills", builder.sheet, lambda: TABLES[builder.game].skills(builder))


def matrix(builders: list[Builder[Any]]) -> tuple[Row, ...]:
    """A row for each skill. No cell is marked best if all are equal and nobody has a rank."""
    columns = [skills_of(each) for each in builders]
    rows = []
    for name in dict.fromkeys(name for column in columns for name in column):
        cells = [column.get(name) for column in columns]
        worths = [cell.worth for cell in cells if cell]
        top = max(worths)
        marked = top > min(worths) or any(cell and cell.rank for cell in cells)
        shown = tuple((c.shown, marked and c.worth == top) if c else ("", False) for c in cells)
        rows.append(Row(name, shown, any(cell and cell.rank for cell in cells)))
    return tuple(rows)
