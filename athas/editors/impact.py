"""Whom a release would affect, a batch of characters at a time."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from characters.actions.updates import Update
from characters.forms import shortened
from characters.games import open_character
from characters.models import Character
from rules.engine.comparing import Difference
from rules.models import Release

BATCH = 250


@dataclass(frozen=True)
class Affected:
    name: str
    owner: str
    differences: list[Difference]
    repriced: list[str]
    lost: list[str]  # with any, the character as it stands would be illegal


@dataclass(frozen=True)
class Batch:
    checked: int
    affected: list[Affected]
    last: UUID | None  # where the next one starts, unless this was the end


def characters(game: str) -> QuerySet[Character]:
    return Character.objects.filter(game=game, deleted_at=None).exclude(
        release__kind=Release.Kind.TRIAL
    )


def batch(game: str, release: str, after: UUID | None = None) -> Batch:
    rows = characters(game).order_by("pk").filter(**{"pk__gt": after} if after else {})
    fields = ("pk", "name", "owner__user__username", "release", "ledger", "play")
    found, affected = list(rows.values_list(*fields)[:BATCH]), []
    for _, name, owner, own_release, ledger, play in found:
        if own_release == release:
            continue
        # Unsaved, so that ten thousand of them do not push players' drafts out of the cache.
        twin = Character(game=game, name=name, release_id=own_release, ledger=ledger, play=play)
        update = Update(open_character(twin), release)
        told = update.differences, update.repriced, shortened(update.carried.lost, 12)
        if any(told):
            affected.append(Affected(str(twin), owner or "a guest", *told))
    return Batch(len(found), affected, found[-1][0] if len(found) == BATCH else None)
