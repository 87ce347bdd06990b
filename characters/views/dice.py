"""The dice page. A character's rolls are saved; those of a sample or of plain dice are not."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from characters.builder import Builder, Context
from characters.display.dice_page import RECENT, Roller
from characters.files import samples
from characters.forms import DICE
from characters.games import Ruleset, game_of, open_character
from characters.models import Roll
from characters.statements import Select
from characters.views.outcomes import Outcome, about, outcome_of, reply, uncached_page
from rules.engine.problems import Refusal

RECENT_ROLLS = Select(lambda pk: Roll.objects.filter(character=pk).order_by("-pk")[:RECENT])


@uncached_page
def for_character(request: HttpRequest, pk: UUID) -> HttpResponse:
    builder, outcome = outcome_of(request, pk)
    rolls = RECENT_ROLLS(builder.character.pk)
    return dice_page(request, builder, outcome, rolls, "../", "Sheet")


@uncached_page
def for_sample(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return unsaved(request, open_character(samples.sample_or_404(game, slug)), "../", "Sheet")


@uncached_page
def for_anyone(request: HttpRequest, game: str) -> HttpResponse:
    back = f"{reverse('characters:compendium')}?game={game}"
    no_dice = open_character(Ruleset.newest_or_404(game).new_character())
    return unsaved(request, no_dice, back, "Compendium")


def unsaved(request: HttpRequest, builder: Builder[Any], back: str, name: str) -> HttpResponse:
    outcome, rolls = Outcome(kept=False), []
    if request.method == "POST":
        try:
            change = game_of(builder).roller(builder, request.GET).rolled_with(DICE)
            outcome.done, rolls = change.summary, [change.roll] if change.roll else []
        except Refusal as refusal:
            outcome.refusal = refusal
    return dice_page(request, builder, outcome, rolls, back, name)


def dice_page(
    request: HttpRequest,
    builder: Builder[Any],
    outcome: Outcome,
    rolls: Sequence[Roll],
    back: str,
    back_name: str,
    **more: object,
) -> HttpResponse:
    context: Context = {"back": back, "back_name": back_name, "title": "Dice", **more}
    try:
        roller = game_of(builder).roller(builder, request.GET)
    except Refusal as refusal:
        context["obstacle"], wrong = refusal, True
    else:
        # Most rolls leave the form above them as it was.
        made_from = request.META.get("QUERY_STRING"), builder.editable, builder.character.play
        context |= builder.remembered("dice", made_from, lambda: _set_up(builder, roller))
        context |= roller.results(rolls) | {"results": game_of(builder).template("rolls")}
        wrong = bool(roller.mistake)
    response = reply(request, builder, outcome, "characters/dice.html", context)
    if wrong and response.status_code == 200:
        response.status_code = 400
    return response


def _set_up(builder: Builder[Any], roller: Roller[Any]) -> Context:
    context = roller.context()
    form = render_to_string(game_of(builder).template("roller"), context | about(builder))
    return context | {"setup": form}
