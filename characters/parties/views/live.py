"""Polling. Each answers 204 while a page is current, and renders nothing either way."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters import access
from characters.parties.views.outcomes import visit_or_404


def _answer(request: HttpRequest, stamp: str) -> HttpResponse:
    if request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    return HttpResponse(stamp, content_type="text/plain")


@require_safe
@never_cache
def party(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _answer(request, visit_or_404(request, pk).stamp())


@require_safe
@never_cache
def character(request: HttpRequest, character: UUID) -> HttpResponse:
    owned = access.owned(request).select_related("seat__party")
    owned = owned.only("updated_at", "seat__party__version")
    return _answer(request, get_object_or_404(owned, pk=character).stamp)
