"""Taking the action that a page posts, and answering with that page."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from characters import access, forms, limits, writes
from characters.actions import registry, updates
from characters.actions.advice import FINISH_FOR_ME
from characters.builder import Builder, Change, Context
from characters.display.fragments import SHOWN
from characters.forms import BadRequest, Elsewhere, Question
from characters.games import game_of, open_character
from characters.models import Roll
from characters.views.replies import View
from rules.catalog import releases
from rules.engine.problems import Code, Refusal, Stale
from rules.models import Release

page_or_action = require_http_methods(["GET", "HEAD", "POST"])


def uncached_page(view: View) -> View:
    """For a view that shows a page and takes that page's posts."""
    return page_or_action(cache_control(private=True, no_store=True)(view))


@dataclass
class Outcome:
    """What there is to tell the player after a request."""

    done: str = ""
    tone: str = "success"
    action: str = ""  # the name of the action that was done
    refusal: Refusal | None = None
    question: Question | None = None
    posted: dict[str, Any] = field(default_factory=dict)  # to fill a refused form in again
    kept: bool = True  # false for a result that a redirect would lose
    roll: Roll | None = None  # that the action made
    closes: bool = False  # the roll that was open over the page is done with

    @property
    def status(self) -> int:
        if self.refusal is None:
            return 200
        return 400 if isinstance(self.refusal, BadRequest) else 409


def outcome_of(
    request: HttpRequest, pk: UUID, step: str = "", page: str = ""
) -> tuple[Builder[Any], Outcome]:
    """Take any action that was posted. Returns the character as it now is."""
    refusal = question = None
    if request.method == "POST":

        def decide(builder: Builder[Any]) -> Change:
            game = game_of(builder)
            if step and all(each.slug != step for each in game.wizard.steps(builder)):
                raise Http404
            if page and all(each.slug != page for each in game.pages):
                raise Http404
            return replace(registry.decide(builder, request.POST, request.GET), step=step)

        try:
            key = forms.one_use_key(request.POST, "act")
            action = forms.action_name(request.POST)
            if action == FINISH_FOR_ME:
                limits.ADVICE.spend(request)  # outside the write, which a preview rolls back
            builder, change = _written(request, pk, key, decide)
            tone = "warning" if change.warns else "success"
            return builder, Outcome(
                change.told, tone, action, roll=change.roll, closes=change.closes
            )
        except Refusal as refused:
            refusal = refused
        except limits.TooOften as often:
            refusal = Refusal(Code.OVER_LIMIT, str(often))
        except Question as asked:
            question = asked
    builder = open_character(access.owned_or_404(request, pk))
    unsaved = {} if isinstance(refusal, writes.Repeat) else request.POST.dict()
    return builder, Outcome(refusal=refusal, question=question, posted=unsaved)


def _written(
    request: HttpRequest, pk: UUID, key: str, decide: Callable[[Builder[Any]], Change]
) -> tuple[Builder[Any], Change]:
    for _ in range(2):  # a character that has just lost its party is written alone after all
        try:
            return writes.change(access.owned_to_change(request), pk, key, decide)
        except Elsewhere as elsewhere:
            with suppress(Http404):
                change = elsewhere.write(key)
                return open_character(access.owned_or_404(request, pk)), change
    raise Stale("This character has just left its party.")


def _is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def is_shown(request: HttpRequest, outcome: Outcome) -> bool:
    """False when a plain form's change is answered with a redirect."""
    return _is_htmx(request) or not (outcome.done and outcome.kept)


def about(builder: Builder[Any]) -> Context:
    """What every page of a character is given."""
    return {"builder": builder, "game": game_of(builder), "book": builder.book}


@lru_cache(maxsize=1024)
def _stamp_url(pk: UUID) -> str:
    return reverse("parties:character_stamp", args=[pk])


def reply(
    request: HttpRequest, builder: Builder[Any], outcome: Outcome, body: str, context: Context
) -> HttpResponse:
    """Answer with a page of a character."""
    character = builder.character
    if builder.editable and is_shown(request, outcome):
        live = f"{_stamp_url(character.pk)}?seen={character.stamp}"
        context |= {"live": live, "seated": bool(character.seat)}
        # Look for newer rules only on a full page load, to spare each htmx post the query.
        if not _is_htmx(request) and updates.target(character) != character.release_id:
            kind = Release.objects.values_list("kind", flat=True).get(
                pk=releases.base_of(character.release_id)
            )
            context |= {"outdated": True, "trial": kind == Release.Kind.TRIAL}
    return screen(request, outcome, body, context | about(builder))


def screen(request: HttpRequest, outcome: Outcome, body: str, context: Context) -> HttpResponse:
    """Answer with the whole page, or for htmx with its body. `context` needs `game` and `book`."""
    if not is_shown(request, outcome):
        return leave(request, outcome, request.get_full_path())
    template = "characters/screen.html" + ("#reply" if _is_htmx(request) else "")
    shown = frozenset(request.headers.get("Athas-Shown", "").split())
    context |= {"outcome": outcome, "body": body, SHOWN: shown}
    response = render(request, template, context, status=outcome.status)
    if "location" in context:  # for the script to put in the address bar
        response["Athas-Location"] = context["location"]
    # This tells the script that even a refusal holds the page, and whether it is a real one.
    response["Athas-Reply"] = "repeat" if isinstance(outcome.refusal, writes.Repeat) else "page"
    return response


def leave(request: HttpRequest, outcome: Outcome, url: str) -> HttpResponse:
    if outcome.done:
        messages.add_message(request, messages.DEFAULT_LEVELS[outcome.tone.upper()], outcome.done)
    if outcome.refusal:
        messages.error(request, outcome.refusal.message)
    return HttpResponseClientRedirect(url) if _is_htmx(request) else redirect(url)
