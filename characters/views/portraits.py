"""Showing a portrait, and changing it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import patch_cache_control

from characters import access, writes
from characters.builder import Change
from characters.files import portraits
from characters.forms import BadRequest, one_use_key
from characters.games import game_of, open_character
from characters.models import Character
from characters.views.outcomes import page_or_action
from rules.engine.problems import Refusal

A_YEAR = 365 * 24 * 60 * 60  # a new picture has a new address


def picture(character: Character) -> HttpResponse:
    if not character.portrait_tag:
        raise Http404
    return HttpResponse(character.picture, content_type="image/jpeg")


@page_or_action
def portrait(request: HttpRequest, pk: UUID) -> HttpResponse:
    if request.method == "POST":
        return _change(request, access.owned_or_404(request, pk))
    seen_by = access.owned(request) | access.at_the_table(request)
    response = picture(get_object_or_404(seen_by, pk=pk))
    patch_cache_control(response, private=True, max_age=A_YEAR)
    return response


def _change(request: HttpRequest, character: Character) -> HttpResponse:
    try:
        key, change = one_use_key(request.POST, request.path), _asked(request)
        writes.change(access.owned(request), character.pk, key, lambda builder: change)
        messages.success(request, change.summary)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    step = request.POST.get("step")
    builder = open_character(character)
    if any(each.slug == step for each in game_of(builder).wizard.steps(builder)):
        return redirect(character.step_url(str(step)))
    return redirect("characters:details", character.pk)


def _asked(request: HttpRequest) -> Change:
    if "remove" in request.POST:
        return Change("Removed the portrait.", portrait=b"")
    if (upload := request.FILES.get("portrait")) is None:
        raise BadRequest("Choose a picture first.")
    jpeg = portraits.prepared(upload.read(portraits.MAX_BYTES + 1))
    return Change("Saved the portrait.", portrait=jpeg)
