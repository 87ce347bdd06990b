"""Finding the player behind a request: a signed-in user, or a guest known by their session."""

import secrets

from django.http import HttpRequest
from django.utils import timezone

from characters import limits, pruning
from characters.models import Player

GUEST = "guest"
KEYS_REPLACED = "guest_keys_replaced"
LAST_SEEN = "guest_seen"


def guest_lookup(request: HttpRequest) -> dict[str, int | None]:
    """The fields that pick out the session's guest. Empty if it has none."""
    session, today = request.session, timezone.now().date().isoformat()
    if not session.get(GUEST):
        return {}
    lookup = {"pk": session[GUEST], "keys_replaced": session.get(KEYS_REPLACED, 0), "user": None}
    if session.get(LAST_SEEN) != today:
        session[LAST_SEEN] = today  # saving the session renews its expiry
        Player.objects.filter(**lookup).update(seen_on=today)
    return lookup


def guest(request: HttpRequest) -> Player | None:
    lookup = guest_lookup(request)
    return Player.objects.filter(**lookup).first() if lookup else None


def current(request: HttpRequest) -> Player | None:
    if request.user.is_authenticated:
        return Player.objects.get_or_create(user=request.user)[0]
    return guest(request)


def current_or_new(request: HttpRequest) -> Player:
    player = current(request)
    if player is None:
        limits.GUESTS.spend(request)
        pruning.now_and_then()
        player = Player.objects.create()
        become(request, player)
    return player


def become(request: HttpRequest, player: Player) -> None:
    """Sign this browser in as a guest, in place of any other guest."""
    request.session.update({GUEST: player.pk, KEYS_REPLACED: player.keys_replaced})
    request.session.pop(LAST_SEEN, None)


def recovery_key(player: Player) -> str:
    """The secret in a guest's recovery link, made on first use."""
    if not player.recovery_key:
        key = secrets.token_urlsafe(16)
        Player.objects.filter(pk=player.pk, recovery_key="").update(recovery_key=key)
        player.refresh_from_db()
    return player.recovery_key


def replace_recovery_key(request: HttpRequest, player: Player) -> None:
    """Make a new recovery key, and sign the guest out of every other browser."""
    player.recovery_key, player.keys_replaced = secrets.token_urlsafe(16), player.keys_replaced + 1
    player.save(update_fields=["recovery_key", "keys_replaced"])
    request.session.cycle_key()
    become(request, player)
