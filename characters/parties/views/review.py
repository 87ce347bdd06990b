"""What only a GM sees: a member's character, and their own dice."""

from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from characters.details import version
from characters.display.controls import Control, act, quiet
from characters.display.dice_page import RECENT
from characters.games import open_character
from characters.parties import house, overview, reviews
from characters.parties.actions.reviews import MAX_COMMENT, PRIVATE_NOTES
from characters.parties.fights.games import FIGHTS
from characters.parties.fights.rolls import roller_on
from characters.parties.fights.stage import Stage
from characters.parties.tables import table_of
from characters.parties.views.outcomes import framed, party_page
from characters.parties.visits import Visit
from characters.views.dice import dice_page
from characters.views.outcomes import Outcome
from characters.views.screens import sheet_context

MOST_REMARKS = 20


@party_page(gm=True)
def review(request: HttpRequest, visit: Visit, outcome: Outcome, character: UUID) -> HttpResponse:
    builder = visit.builder_or_404(character)
    seat, given = reviews.seat_of(builder.character), reviews.awarded(builder)
    flags = reviews.flags(builder, given)
    # Saving a note redraws the page. Keep the revision that the GM read, for Approve to check.
    seen = request.POST.get("seen", "") if outcome.done else ""
    notes = {"key": "private", "text": seat.private_notes, "version": version(seat.private_notes)}
    refused, draft = builder.character.refused, builder.draft
    context = sheet_context(builder) | {
        "title": f"Review · {visit.party}",
        "seat": seat,
        "card": overview.card(visit, builder),
        "own": visit.owns(builder),
        "revision": seen or builder.character.revision,
        "problems": [
            *(each.message for each in draft.replay.problems),
            *(f"{e['name']} is not repaired. {e['problem']}" for e in refused[:MOST_REMARKS]),
        ],
        "origin": None if seat.built_here else builder.character.events.order_by("pk").first(),
        "differences": house.differences(builder),
        "concerns": [
            *(f for each in flags.values() for f in each),
            *(w.message for w in builder.sheet.warnings),
        ],
        "changes": list(reviews.changes(builder, given)),
        "ledger": [(e, e.entry.detail(draft.build), e.uid in flags) for e in draft.lines],
        "remarks": seat.remarks.all()[:MOST_REMARKS],
        "private": notes | PRIVATE_NOTES._asdict(),
        "max_comment": MAX_COMMENT,
    }
    template = "characters/parties/review.html"
    return framed(request, visit, outcome, "review", template, context, live=False)


@party_page(gm=True)
def dice(
    request: HttpRequest, visit: Visit, outcome: Outcome, character: UUID | None = None
) -> HttpResponse:
    if character:
        builder = visit.builder_or_404(character)
    else:
        builder = open_character(visit.ruleset.new_character())
    rolls = list(visit.party.rolls.filter(character=None).order_by("-pk")[:RECENT])
    back = ("../", "Review" if character else "Party")
    came_from = next((e for e in table_of(visit).pages if e.slug == request.GET.get("from")), None)
    if came_from and not character:
        back = f"../{came_from.slug}/", came_from.title
    more: dict[str, Any] = {"gm_buttons": gm_buttons(character or ""), "came_from": came_from}
    if visit.party.game in FIGHTS and not character:
        more["roller_of"] = partial(roller_on, Stage.of(visit))
    return dice_page(request, builder, outcome, rolls, *back, **more)


def gm_buttons(whose: UUID | str = "") -> tuple[Control, Control]:
    """`whose` is the character whose dice the GM rolls, if any."""
    return (
        quiet("roll-secret", "In secret", "roll", action="roll", character=whose, secret=1),
        Control("roll", act(action="roll", character=whose), "Roll", "for all to see", "finish"),
    )
