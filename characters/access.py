"""Who may see and change which characters. Everyone else gets a 404."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from characters import players
from characters.models import RESTORABLE_FOR, Character, Upload

M = TypeVar("M", bound=Model)


def owned(request: HttpRequest) -> QuerySet[Character]:
    return theirs(request, Character, "owner", deleted_at=None)


def restorable(request: HttpRequest) -> QuerySet[Character]:
    return theirs(request, Character, "owner", deleted_at__gte=timezone.now() - RESTORABLE_FOR)


def overseen(request: HttpRequest) -> QuerySet[Character]:
    """The characters in parties that the visitor runs. A GM may read these, not edit them."""
    return _seated_with(request, seat__party__memberships__gm=True)


def at_the_table(request: HttpRequest) -> QuerySet[Character]:
    """The characters of the player's parties, whose summaries and portraits they see."""
    return _seated_with(request)


def _seated_with(request: HttpRequest, **role: bool) -> QuerySet[Character]:
    seated = theirs(request, Character, "seat__party__memberships__player", **role)
    return Character.objects.filter(pk__in=seated.values("pk"), deleted_at=None)


def shared(key: str) -> QuerySet[Character]:
    return Character.objects.filter(share_key=key, deleted_at=None)


def uploads(request: HttpRequest) -> QuerySet[Upload]:
    return theirs(request, Upload, "player")


def theirs(request: HttpRequest, model: type[M], player: str, **which: object) -> QuerySet[M]:
    """The visitor's rows of `model`. `player` is the lookup path from that model to a Player."""
    rows = model._default_manager
    if request.user.is_authenticated:
        return rows.filter(**{f"{player}__user": request.user.pk}, **which)
    if lookup := players.guest_lookup(request):
        return rows.filter(**{f"{player}__{name}": each for name, each in lookup.items()}, **which)
    return rows.none()
