"""Polling. Each view answers 204 while the page's stamp is current, or else the new stamp."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from characters import access
from characters.parties.views.outcomes import visit_or_404
from characters.views.replies import uncached_get


def _answer(request: HttpRequest, stamp: str) -> HttpResponse:
    if request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    return HttpResponse(stamp, content_type="text/plain")


@uncached_get
def party(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _answer(request, visit_or_404(request, pk).stamp())


@uncached_get
def character(request: HttpRequest, character: UUID) -> HttpResponse:
    owned = access.owned(request).select_related("seat__party")
    owned = owned.only("updated_at", "seat__party__version")
    return _answer(request, get_object_or_404(owned, pk=character).stamp)
