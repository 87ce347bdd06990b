"""Finding the player behind a request: a signed-in user, or a guest known by their session."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from characters import limits, pruning
from characters.models import MAX_CHARACTERS, Character, Player
from characters.parties.models import MAX_PARTIES, Party, new_key
from rules.engine.problems import Code, Refusal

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
        session[LAST_SEEN] = today  # saving the session starts its year again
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
    """Make this browser that guest's, in place of any other."""
    request.session.update({GUEST: player.pk, KEYS_REPLACED: player.keys_replaced})
    request.session.pop(LAST_SEEN, None)


def recovery_key(player: Player) -> str:
    """Made when it is first shown."""
    if not player.recovery_key:
        Player.objects.filter(pk=player.pk, recovery_key="").update(recovery_key=new_key())
        player.refresh_from_db()
    return player.recovery_key


def replace_recovery_key(request: HttpRequest, player: Player) -> None:
    """Signs the guest out everywhere but here."""
    player.recovery_key, player.keys_replaced = new_key(), player.keys_replaced + 1
    player.save(update_fields=["recovery_key", "keys_replaced"])
    request.session.cycle_key()
    become(request, player)


def shared_party(one: Player, other: Player) -> Party | None:
    """Two members of one party are almost surely two people."""
    return Party.objects.filter(memberships__player=one).filter(memberships__player=other).first()


def adopt_guest(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """On signing in or up, what was built as a guest joins the account."""
    if not (found := guest(request)):
        return
    own = Player.objects.get_or_create(user=user)[0]
    if party := shared_party(found, own):
        messages.info(
            request,
            f"This browser's guest, {found}, is another member of {party}, and keeps their"
            f" characters. Sign out to be {found} again.",
        )
        return
    try:
        merge(found, own)
        del request.session[GUEST]
    except Refusal as refusal:
        messages.warning(request, f"{refusal.message} Sign out to be that guest again.")


@transaction.atomic
def merge(guest: Player, account: Player) -> None:
    if not Player.objects.select_for_update().filter(pk=guest.pk).first():
        return  # another request has just done it
    Player.objects.select_for_update(no_key=True).get(pk=account.pk)
    characters = Character.objects.filter(owner__in=[guest, account], deleted_at=None).count()
    parties = Party.objects.filter(memberships__player__in=[guest, account]).distinct().count()
    if characters > MAX_CHARACTERS or parties > MAX_PARTIES:
        limit = f"{MAX_CHARACTERS} characters or {MAX_PARTIES} parties"
        raise Refusal(Code.OVER_LIMIT, f"The guest's things stay apart, or you would pass {limit}.")
    guest.characters.update(owner=account)
    guest.events.update(player=account)
    guest.memberships.exclude(party__memberships__player=account).update(player=account)
    guest.delete()
