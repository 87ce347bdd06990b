"""Finding the player behind a request: a signed-in user, or a guest known by their session."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from characters import limits, pruning
from characters.models import Player

GUEST = "guest"
LAST_SEEN = "guest_seen"


def guest_id(request: HttpRequest) -> int | None:
    guest: int | None = request.session.get(GUEST)
    today = timezone.now().date().isoformat()
    if guest and request.session.get(LAST_SEEN) != today:
        request.session[LAST_SEEN] = today  # saving the session starts its year again
        Player.objects.filter(pk=guest).update(seen_on=today)
    return guest


def current(request: HttpRequest) -> Player | None:
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    return Player.objects.filter(pk=guest_id(request) or 0, user=None).first()


def current_or_new(request: HttpRequest) -> Player:
    player = current(request)
    if player is None:
        limits.GUESTS.spend(request)
        pruning.now_and_then()
        player = Player.objects.create()
        request.session[GUEST] = player.pk
    return player


def adopt_guest(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """On signing in or up, what was built as a guest joins the account."""
    if guest := Player.objects.filter(pk=request.session.pop(GUEST, 0), user=None).first():
        merge(guest, Player.objects.get_or_create(user=user)[0])


def recover(request: HttpRequest, guest: Player) -> None:
    """Become that guest, keeping what this browser had; or take the guest into an account."""
    if request.user.is_authenticated:
        merge(guest, current_or_new(request))
        return
    if (own := current(request)) and own != guest:
        merge(own, guest)
    request.session.cycle_key()
    request.session[GUEST] = guest.pk
    request.session.pop(LAST_SEEN, None)


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    guest.characters.update(owner=into)
    guest.events.update(player=into)
    guest.memberships.exclude(party__memberships__player=into).update(player=into)
    guest.delete()
