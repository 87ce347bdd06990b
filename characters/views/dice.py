"""The dice page: for a character, whose rolls are kept; or for a sample or no one, unsaved."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache

from characters.display.dice_page import RECENT
from characters.files import samples
from characters.forms import DICE
from characters.games import Builder, Context, open_character
from characters.models import Roll
from characters.views.outcomes import Outcome, outcome_of, page_or_action, reply
from rules.engine.problems import Refusal


@page_or_action
@never_cache
def for_character(request: HttpRequest, pk: UUID) -> HttpResponse:
    outcome = outcome_of(request, pk)
    rolls = list(outcome.builder.character.rolls.order_by("-pk")[:RECENT])
    return dice_page(request, outcome, rolls, "../", "Sheet")


@page_or_action
@never_cache
def for_sample(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return unsaved(request, open_character(samples.sample_or_404(game, slug)), "../", "Sheet")


@page_or_action
@never_cache
def for_anyone(request: HttpRequest, game: str) -> HttpResponse:
    back = f"{reverse('characters:compendium')}?game={game}"
    return unsaved(request, open_character(samples.nobody_or_404(game)), back, "Compendium")


def unsaved(request: HttpRequest, builder: Builder[Any], back: str, name: str) -> HttpResponse:
    outcome, rolls = Outcome(builder, kept=False), []
    if request.method == "POST":
        try:
            change = builder.roller(builder, request.GET).rolled_with(DICE)
            outcome.done, rolls = change.summary, [change.roll] if change.roll else []
        except Refusal as refusal:
            outcome.refusal = refusal
    return dice_page(request, outcome, rolls, back, name)


def dice_page(
    request: HttpRequest,
    outcome: Outcome,
    rolls: Sequence[Roll],
    back: str,
    back_name: str,
    **more: object,
) -> HttpResponse:
    builder = outcome.builder
    context: Context = {"back": back, "back_name": back_name, "title": "Dice", **more}
    try:
        roller = builder.roller(builder, request.GET)
    except Refusal as refusal:
        context["obstacle"], wrong = refusal, True
    else:
        context |= {"setup": builder.template("roller"), "results": builder.template("rolls")}
        context |= roller.context(rolls)
        wrong = bool(roller.mistake)
    response = reply(request, outcome, "characters/dice.html", context)
    if wrong and response.status_code == 200:
        response.status_code = 400
    return response
