from typing import Any

from django import forms, template

from characters.builder import Builder, Context
from characters.forms import styled
from characters.games import game_of
from characters.parties import house, reviews
from characters.parties.tables import TABLES, Table

register = template.Library()
register.simple_tag(reviews.waiting, name="waiting_reviews")


@register.simple_tag
def award_form(table: Table[Any], book: Any) -> forms.Form:
    return styled(table.award_form(book))


@register.filter
def figures(builder: Builder[Any]) -> dict[str, str | int]:
    return game_of(builder).tracker.figures(builder)


@register.simple_tag
def party_banner(builder: Builder[Any]) -> Context:
    """What a character's own pages say of its party."""
    seat, standing = reviews.seat_of(builder.character), reviews.standing(builder)
    return {
        "party": seat.party.name,
        "url": seat.party.get_absolute_url(),
        "standing": standing,
        "request": seat.request if seat.status == seat.Status.RETURNED else "",
        "comment": seat.request if seat.status == seat.Status.APPROVED else "",
        "can_submit": builder.draft.finished and standing.waits_for == "player",
        "news": TABLES[builder.game].news(seat.party) if builder.draft.finished else [],
        "rules": house.in_words(seat.party, builder.book),
        "differences": house.differences(builder),
    }
