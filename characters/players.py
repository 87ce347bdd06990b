"""Finding the player behind a request: a signed-in user, or a guest known by their session."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from characters.models import Player

GUEST = "guest"
LAST_SEEN = "guest_seen"


def guest_id(request: HttpRequest) -> int | None:
    guest: int | None = request.session.get(GUEST)
    today = timezone.now().date().isoformat()
    if guest and request.session.get(LAST_SEEN) != today:
        request.session[LAST_SEEN] = today  # saving the session starts its year again
    return guest


def current_or_new(request: HttpRequest) -> Player:
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    player = Player.objects.filter(pk=guest_id(request) or 0, user=None).first()
    if player is None:
        player = Player.objects.create()
        request.session[GUEST] = player.pk
    return player


@transaction.atomic
def adopt_guest(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """On signing in or up, what was built as a guest joins the account."""
    guest = Player.objects.filter(pk=request.session.pop(GUEST, 0), user=None).first()
    if guest:
        player = Player.objects.get_or_create(user=user)[0]
        guest.characters.update(owner=player)
        guest.events.update(player=player)
        guest.delete()
