"""What a character's own pages say of its party."""

from typing import Any

from django.urls import reverse

from characters.games import Builder, Context
from characters.models import Character
from characters.parties import house, reviews


def stamp(character: Character) -> str:
    """Changes whenever anything on those pages may have."""
    party = character.seat.party.version if character.seat else ""
    return f"{character.updated_at.timestamp()}-{party}"


def live(character: Character) -> str:
    """The address that a page asks whether it is still current."""
    return f"{reverse('parties:character_stamp', args=[character.pk])}?seen={stamp(character)}"


def context(builder: Builder[Any]) -> Context:
    seat = reviews.seat_of(builder.character)
    standing = reviews.standing(builder)
    return {
        "banner": {
            "party": seat.party.name,
            "url": seat.party.get_absolute_url(),
            "standing": standing,
            "request": seat.request if seat.status == seat.Status.RETURNED else "",
            "comment": seat.request if seat.status == seat.Status.APPROVED else "",
            "can_submit": builder.draft.finished and standing.waits_for == "player",
            "destiny": seat.party.state.get("destiny"),
            "rules": house.in_words(builder, builder.house),
            "differences": house.differences(builder),
        },
    }
