"""Who may see and change which characters and parties. Everyone else gets a 404."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from characters import players
from characters.models import RESTORABLE_FOR, Character, Roll, Upload
from characters.parties.models import Membership

M = TypeVar("M", bound=Model)


def owned(request: HttpRequest) -> QuerySet[Character]:
    return _theirs(request, Character, "owner", deleted_at=None)


def restorable(request: HttpRequest) -> QuerySet[Character]:
    return _theirs(request, Character, "owner", deleted_at__gte=timezone.now() - RESTORABLE_FOR)


def overseen(request: HttpRequest) -> QuerySet[Character]:
    """The characters that a GM may read, and never change."""
    parties = memberships(request).filter(gm=True).values("party")
    return Character.objects.filter(seat__party__in=parties, deleted_at=None)


def at_the_table(request: HttpRequest) -> QuerySet[Character]:
    """Those whose summary and portrait a fellow member sees."""
    parties = memberships(request).values("party")
    return Character.objects.filter(seat__party__in=parties, deleted_at=None)


def shared(key: str) -> QuerySet[Character]:
    return Character.objects.filter(share_key=key, deleted_at=None)


def uploads(request: HttpRequest) -> QuerySet[Upload]:
    return _theirs(request, Upload, "player")


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    return _theirs(request, Membership, "player")


def rolls_seen(membership: Membership) -> QuerySet[Roll]:
    rolls = Roll.objects.filter(party=membership.party_id)
    return rolls if membership.gm else rolls.filter(secret=False)


def _theirs(request: HttpRequest, model: type[M], player: str, **which: object) -> QuerySet[M]:
    rows = model._default_manager
    if request.user.is_authenticated:
        return rows.filter(**{f"{player}__user": request.user.pk}, **which)
    if lookup := players.guest_lookup(request):
        return rows.filter(**{f"{player}__{name}": each for name, each in lookup.items()}, **which)
    return rows.none()
