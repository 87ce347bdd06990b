"""A character's own pages. Each takes actions at its own URL, and answers with itself."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from characters import access, actions, writes
from characters.actions import BadRequest, Question
from characters.builders import Builder, Context, open_character
from characters.details import form_fields, texts
from rules.engine.problems import Refusal

page_or_action = require_http_methods(["GET", "HEAD", "POST"])


@dataclass
class Outcome:
    """The character after a request, and what there is to tell the player."""

    builder: Builder[Any]
    done: str = ""
    tone: str = "success"
    refusal: Refusal | None = None
    question: Question | None = None
    posted: dict[str, Any] = field(default_factory=dict)  # to fill a refused form in again

    @property
    def status(self) -> int:
        if self.refusal is None:
            return 200
        return 400 if isinstance(self.refusal, BadRequest) else 409


@page_or_action
@never_cache
def step(request: HttpRequest, pk: UUID, slug: str) -> HttpResponse:
    outcome = _outcome(request, pk, slug)
    builder = outcome.builder
    progress = builder.progress()
    if slug not in progress:
        raise Http404
    if builder.draft.finished:
        return _leave(request, outcome, builder.resume_url())
    reached = [each for each in builder.steps if progress[each.slug] != "locked"]
    if progress[slug] == "locked":
        first = next((each for each in reached if progress[each.slug] == "open"), reached[0])
        messages.info(request, f"{first.title} comes first.")
        return _leave(request, outcome, builder.character.step_url(first.slug))
    place = list(progress).index(slug)
    current, following = builder.steps[place], builder.steps[place + 1 :]
    context = {
        "step": current,
        "number": place + 1,
        "step_template": builder.template(f"steps/{current.template or slug}"),
        "begun": bool(builder.origin),
        "trail": tuple((each.slug, each.title, progress[each.slug]) for each in builder.steps),
        "previous": builder.steps[place - 1] if place else None,
        "next": following[0] if following else None,
        "next_locked": bool(following) and progress[following[0].slug] == "locked",
    }
    if _is_shown(request, outcome):
        context |= builder.summary() | current.context(builder, request.GET)
    return _reply(request, outcome, "characters/wizard.html", context)


@page_or_action
@never_cache
def sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    outcome = _outcome(request, pk)
    return _reply(request, outcome, "characters/sheet.html", sheet_context(outcome.builder))


@page_or_action
@never_cache
def details(request: HttpRequest, pk: UUID) -> HttpResponse:
    outcome = _outcome(request, pk)
    context = {"fields": form_fields(outcome.builder.character).values()}
    return _reply(request, outcome, "characters/details.html", context)


def sheet_context(builder: Builder[Any]) -> Context:
    shared = {"sheet_template": builder.template("sheet"), "texts": texts(builder.character)}
    return shared | builder.sheet_context()


def _outcome(request: HttpRequest, pk: UUID, step: str = "") -> Outcome:
    owned = access.owned(request)
    refusal = question = None
    if request.method == "POST":

        def decide(builder: Builder[Any]) -> Any:
            if step and all(each.slug != step for each in builder.steps):
                raise Http404
            return actions.decide(builder, request.POST)

        try:
            key = actions.one_use_key(request.POST, "act")
            builder, change = writes.change(owned, pk, key, decide, step)
            return Outcome(builder, change.summary, "warning" if change.warns else "success")
        except Refusal as refused:
            refusal = refused
        except Question as asked:
            question = asked
    builder = open_character(get_object_or_404(owned, pk=pk))
    unsaved = {} if isinstance(refusal, writes.Repeat) else request.POST.dict()
    return Outcome(builder, refusal=refusal, question=question, posted=unsaved)


def _is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def _is_shown(request: HttpRequest, outcome: Outcome) -> bool:
    """False when a plain form's change is answered with a redirect."""
    return _is_htmx(request) or not outcome.done


def _reply(request: HttpRequest, outcome: Outcome, body: str, context: Context) -> HttpResponse:
    if not _is_shown(request, outcome):
        return _leave(request, outcome, request.get_full_path())
    template = "characters/screen.html" + ("#reply" if _is_htmx(request) else "")
    context |= {"builder": outcome.builder, "outcome": outcome, "body": body}
    response = render(request, template, context, status=outcome.status)
    response["Athas-Reply"] = "page"  # tells the script that even a refusal holds the page
    return response


def _leave(request: HttpRequest, outcome: Outcome, url: str) -> HttpResponse:
    if outcome.done:
        messages.add_message(request, messages.DEFAULT_LEVELS[outcome.tone.upper()], outcome.done)
    if outcome.refusal:
        messages.error(request, outcome.refusal.message)
    return HttpResponseClientRedirect(url) if _is_htmx(request) else redirect(url)
