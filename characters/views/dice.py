"""The dice page, and a roll over another page. Only a character's or a party's rolls are saved."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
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
from rules.engine.problems import Code, Refusal

T = TypeVar("T")
RollerOf = Callable[[QueryDict], Roller[Any]]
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
    roller_of: RollerOf | None = None,
    **more: object,
) -> HttpResponse:
    context: Context = {"back": back, "back_name": back_name, "title": "Dice", **more}
    try:
        roller = roller_of(request.GET) if roller_of else _own_roller(builder, request.GET)
    except Refusal as refusal:
        context["obstacle"], wrong = refusal, True
    else:
        context |= _set_up(roller) | _results(roller, rolls)
        wrong = bool(roller.mistake)
    response = reply(request, builder, outcome, "characters/dice.html", context)
    if wrong and response.status_code == 200:
        response.status_code = 400
    return response


def overlay(
    request: HttpRequest, outcome: Outcome, roller_of: RollerOf, seen: Callable[[], QuerySet[Roll]]
) -> Context:
    """The roll that the query opens over a page: `roll` sets one up, and `result` shows one."""
    if "roll" not in request.GET and "result" not in request.GET:
        return {}
    if outcome.closes:
        return {"location": request.path}
    query, context = request.GET.copy(), {}
    made = outcome.roll if outcome.action == "roll" else None
    if made:
        query["result"] = str(made.pk)
        context["location"] = f"{request.path}?{query.urlencode()}"
    wanted = str(query.pop("result", [""])[-1])
    try:
        if not wanted:
            return {"overlay": _set_up(roller_of(query))}
        roll = made or (re.fullmatch("[0-9]{1,18}", wanted) and seen().filter(pk=wanted).first())
        if not roll:
            raise Refusal(Code.UNKNOWN, "There is no such roll to show you.")
        again = f"?{query.urlencode()}" if "roll" in query else ""
        shown = {"title": roll.title, "again": again} | _results(roller_of(QueryDict()), [roll])
    except Refusal as refusal:
        shown = {"title": "Dice", "obstacle": refusal}
    return context | {"overlay": shown}


def _own_roller(builder: Builder[Any], query: QueryDict) -> Roller[Any]:
    return _kept(builder, "roller", query, partial(game_of(builder).roller, builder, query))


def _set_up(roller: Roller[Any]) -> Context:
    builder = roller.builder

    def made() -> Context:
        context = roller.context()
        form = render_to_string(game_of(builder).template("roller"), context | about(builder))
        return context | {"setup": form}

    return dict(_kept(builder, "dice", roller.query, made))


def _kept(builder: Builder[Any], name: str, query: QueryDict, make: Callable[[], T]) -> T:
    """Most rolls leave their set-up as it was, unless the rest of a party bears on it."""
    character = builder.character
    made_from = list(query.lists()), builder.editable, character.name, character.play
    return make() if character.seat else builder.remembered(name, made_from, make)


def _results(roller: Roller[Any], rolls: Sequence[Roll]) -> Context:
    return roller.results(rolls) | {"results": game_of(roller.builder).template("rolls")}
