"""Moving a guest's characters and parties into an account."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from characters import players
from characters.models import MAX_CHARACTERS, Character, Player
from characters.parties.models import MAX_PARTIES, Party
from rules.engine.problems import Code, Refusal


def shared_party(one: Player, other: Player) -> Party | None:
    """A party that both players are in, which suggests that they are different people."""
    return Party.objects.filter(memberships__player=one).filter(memberships__player=other).first()


def adopt_guest(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """On signing in or up, what was built as a guest joins the account."""
    if not (found := players.guest(request)):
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
        del request.session[players.GUEST]
    except Refusal as refusal:
        messages.warning(request, f"{refusal.message} Sign out to be that guest again.")


@transaction.atomic
def merge(guest: Player, account: Player) -> None:
    if not Player.objects.select_for_update().filter(pk=guest.pk).first():
        return  # another request has just merged this guest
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
