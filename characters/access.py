"""Who may see and change which characters. Everyone else gets a 404."""

from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from characters import players
from characters.models import Character

RESTORABLE_FOR = timedelta(days=30)


def owned(request: HttpRequest) -> QuerySet[Character]:
    return _ever_owned(request).filter(deleted_at=None)


def restorable(request: HttpRequest) -> QuerySet[Character]:
    return _ever_owned(request).filter(deleted_at__gte=timezone.now() - RESTORABLE_FOR)


def _ever_owned(request: HttpRequest) -> QuerySet[Character]:
    if request.user.is_authenticated:
        return Character.objects.filter(owner__user=request.user)
    if guest := players.guest_id(request):
        return Character.objects.filter(owner=guest)
    return Character.objects.none()
