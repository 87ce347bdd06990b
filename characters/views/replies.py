from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any, Concatenate, ParamSpec
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from characters import access
from rules.engine.problems import Refusal

P = ParamSpec("P")


def refusals_as_messages(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """For plain form posts: a refusal is told on the list of characters."""

    @wraps(view)
    def told(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("characters:list")

    return told


def with_character(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Find the character first, so that a stranger gets a 404 whatever they ask."""

    @wraps(view)
    def found(request: HttpRequest, pk: UUID, **more: Any) -> HttpResponseBase:
        theirs = access.owned(request) | access.restorable(request)
        return view(request, get_object_or_404(theirs, pk=pk), **more)

    return found


def attachment(content: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)
