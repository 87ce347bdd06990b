"""Who may see and change which characters. Everyone else gets a 404."""

from functools import lru_cache
from typing import TypeVar
from uuid import UUID

from django.apps import apps
from django.db.models import Model, Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone

from characters import players
from characters.models import RESTORABLE_FOR, Character, Roll, Upload
from characters.statements import Select

M = TypeVar("M", bound=Model)
Visitor = tuple[tuple[str, object], ...]  # the lookups that find a Player; none for a stranger
SEAT = Select(
    lambda pk: apps.get_model("parties.Seat").objects.filter(character=pk).select_related("party")
)


def owned(request: HttpRequest) -> QuerySet[Character]:
    return _owned(_visitor(request))


def _owned(visitor: Visitor) -> QuerySet[Character]:
    return _rows_of(visitor, Character, "owner", deleted_at=None)


def owned_to_change(request: HttpRequest) -> Select[Character]:
    """One of `owned`, locked. Every tap asks for this, so its SQL is kept for each player."""
    return _owned_to_change(_visitor(request))


@lru_cache(maxsize=1024)
def _owned_to_change(visitor: Visitor) -> Select[Character]:
    return locking(_owned(visitor))


def owned_or_404(request: HttpRequest, pk: UUID) -> Character:
    return found(_owned_to_read(_visitor(request)), pk)


@lru_cache(maxsize=1024)
def _owned_to_read(visitor: Visitor) -> Select[Character]:
    return Select(lambda pk: _owned(visitor).filter(pk=pk))


def found(characters: Select[Character], pk: UUID) -> Character:
    """With any seat and party. These are read second, since a join would not wait for a lock."""
    if not (character := characters.first(pk)):
        raise Http404
    if character.seat_id:
        character.seat = SEAT.first(pk)
    return character


def locking(characters: QuerySet[Character]) -> Select[Character]:
    return Select(lambda pk: characters.select_for_update(of=["self"]).filter(pk=pk))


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


def rolls_seen(character: Character) -> QuerySet[Roll]:
    """A character's own rolls, and its party's open ones."""
    seen = Q(character=character.pk)
    if character.seat:
        seen |= Q(party=character.seat.party_id, secret=False)
    return Roll.objects.filter(seen)


def shared(key: str) -> QuerySet[Character]:
    return Character.objects.filter(share_key=key, deleted_at=None)


def uploads(request: HttpRequest) -> QuerySet[Upload]:
    return theirs(request, Upload, "player")


def theirs(request: HttpRequest, model: type[M], player: str, **which: object) -> QuerySet[M]:
    """The visitor's rows of `model`. `player` is the lookup path from that model to a Player."""
    return _rows_of(_visitor(request), model, player, **which)


def _visitor(request: HttpRequest) -> Visitor:
    if request.user.is_authenticated:
        return (("user", request.user.pk),)
    return tuple(players.guest_lookup(request).items())


def _rows_of(visitor: Visitor, model: type[M], player: str, **which: object) -> QuerySet[M]:
    rows, lookups = model._default_manager, {f"{player}__{name}": each for name, each in visitor}
    return rows.filter(**lookups, **which) if visitor else rows.none()
