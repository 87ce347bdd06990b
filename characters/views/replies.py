"""Decorators and small helpers that many views share."""

from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters import access, players, writes
from characters.forms import one_use_key
from characters.models import Character
from rules.engine.problems import Refusal

View = Callable[..., HttpResponseBase]


def uncached_get(view: View) -> View:
    return require_safe(never_cache(view))


def form_post(view: View) -> View:
    """For a view that only takes a plain form's post."""
    return require_POST(refusals_as_messages(view))


def refusals_as_messages(view: View) -> View:
    """Answer a Refusal by redirecting to the list of characters, with its message."""

    @wraps(view)
    def told(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("characters:list")

    return told


def with_character(view: View) -> View:
    """Find the character first, so that a stranger gets a 404 whatever they ask."""

    @wraps(view)
    def found(request: HttpRequest, pk: UUID, **more: Any) -> HttpResponseBase:
        theirs = access.owned(request) | access.restorable(request)
        return view(request, get_object_or_404(theirs, pk=pk), **more)

    return found


def create_character(request: HttpRequest, new: Character, summary: str, **more: Any) -> Character:
    """Save a character for the visitor, who becomes a guest if they are not yet a player."""
    key = one_use_key(request.POST, request.path)
    return writes.create(players.current_or_new(request), new, key, summary, **more)


def attachment(content: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)
