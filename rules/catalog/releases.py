"""Publishing the catalog, and finding the rulebook of a release."""

import hashlib
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.dispatch import Signal
from django.utils import timezone
from pydantic import ValidationError

from rules import locks
from rules.catalog import fixtures, snapshots
from rules.catalog.snapshots import Key
from rules.engine.catalog import Fault
from rules.games import GAMES, Game, Snapshot
from rules.models import Announcement, Release

logger = logging.getLogger(__name__)
Kind = Release.Kind

published = Signal()  # sent with `publication`


class BrokenCatalog(Exception):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(" ".join(fault.message for fault in faults))


def faults(game: Game, snapshot: Snapshot) -> list[Fault]:
    try:
        return list(game.faults(game.compile(snapshot, game.schema_version)))
    except ValidationError as invalid:
        return [
            Fault(f"{' '.join(map(str, e['loc']))}: {e['msg']}.", *map(str, e["loc"][:2]))
            for e in invalid.errors()
        ]


def hash_of(game: Game, snapshot: Snapshot) -> str:
    content = snapshots.canonical([game.slug, game.schema_version, snapshot])
    return hashlib.sha256(content.encode()).hexdigest()


def frozen(game: Game, snapshot: Snapshot, kind: str = Kind.TRIAL, **fields: Any) -> Release:
    """The release with this content, which is made if there is none yet."""
    if found := faults(game, snapshot):
        raise BrokenCatalog(found)
    fields |= {"game": game.slug, "schema_version": game.schema_version, "snapshot": snapshot}
    return Release.objects.get_or_create(
        pk=hash_of(game, snapshot), defaults=fields | {"kind": kind}
    )[0]


@dataclass
class Publication:
    game: Game
    release: Release
    previous: Snapshot
    corrections: Collection[Key]

    def amended(self, old: Release) -> Release:
        """What a character on an older release gets unasked: additions, and corrected text."""
        had, wrong, right = map(
            snapshots.keyed, (old.snapshot, self.previous, self.release.snapshot)
        )
        fixed = {
            key: snapshots.corrected(self.game.catalog[key[0]], had[key], wrong[key], right[key])
            for key in self.corrections
            if key in had and key in wrong and key in right
        }
        added = {key: row for key, row in right.items() if key not in had}
        if any(table in self.game.binding_tables for table, _ in added):
            added = {}
        # An addition may lean on a change that the old release lacks.
        for changed in (fixed | added, fixed):
            snapshot = snapshots.with_rows(old.snapshot, changed)
            if changed and not faults(self.game, snapshot):
                like = {"notes": old.notes, "published_at": old.published_at}
                amended = frozen(self.game, snapshot, Kind.AMENDED, **like)
                Release.objects.filter(pk=amended.pk, kind=Kind.TRIAL).update(
                    kind=Kind.AMENDED, **like
                )
                return amended
        return old


@transaction.atomic
def publish(
    game: Game, notes: str = "", corrections: Collection[Key] = (), snapshot: Snapshot | None = None
) -> Release:
    """Make the draft, or another snapshot, the newest release."""
    locks.until_commit(f"publish {game.slug}")
    previous = listed(game.slug).values_list("snapshot", flat=True).first()
    release = frozen(game, snapshots.take(game) if snapshot is None else snapshot)
    if release.kind != Kind.PUBLISHED:
        release.kind, release.published_at, release.notes = Kind.PUBLISHED, timezone.now(), notes
        release.save(update_fields=["kind", "published_at", "notes"])
        release.announcements.create(game=game.slug, notes=notes, at=release.published_at)
    elif release.pk != newest(game.slug):
        back = f"Back to the rules of {release.published_at:%d %b %Y, %H:%M} UTC."
        release.announcements.create(game=game.slug, notes=f"{back} {notes}".strip())
    published.send(Release, publication=Publication(game, release, previous or {}, corrections))
    return release


@transaction.atomic
def load_shipped_rules() -> None:
    """Sync each game's fixtures, and publish what they brought."""
    for game in GAMES.values():
        current = listed(game.slug).values_list("snapshot", flat=True).first()
        before = snapshots.keyed(snapshots.take(game)) if current else {}
        changed = fixtures.sync(game.slug)
        if current is None:
            publish(game, "The rules as shipped.")
        elif changed:
            _publish_shipped(game, current, before)


def _publish_shipped(game: Game, current: Snapshot, before: dict[Key, snapshots.Row]) -> None:
    """An entry with edits that are not yet published stays in the draft, with them."""
    live, after = snapshots.keyed(current), snapshots.keyed(snapshots.take(game))

    def unedited(key: Key) -> bool:
        # A column that a migration has just added is in the draft alone, and is no edit.
        return key not in before or (key in live and live[key].items() <= before[key].items())

    brought = {key: row for key, row in after.items() if row != before.get(key) and unedited(key)}
    reworded = [
        key
        for key, row in brought.items()
        if key in before
        and snapshots.corrected(game.catalog[key[0]], before[key], before[key], row) == row
    ]
    try:
        if brought:
            publish(
                game, "Changes shipped with Athas.", reworded, snapshots.with_rows(current, brought)
            )
    except BrokenCatalog as broken:
        logger.warning("%s keeps its last release. %s", game.name, broken)


def listed(game: str) -> QuerySet[Release]:
    """The published ones, the newest first."""
    last = Announcement.objects.filter(release=OuterRef("pk")).values("pk")[:1]
    return Release.objects.filter(game=game, kind=Kind.PUBLISHED).order_by(Subquery(last).desc())


def history(game: str) -> QuerySet[Announcement]:
    return Announcement.objects.filter(game=game)


def newest(game: str) -> str:
    return history(game).values_list("release", flat=True)[0]


def announced_between(own: Release, offered: Release) -> QuerySet[Announcement]:
    """What a character on one release has missed, up to another. The newest comes first."""
    # An amended release has the date of the one that it amends.
    lines = history(own.game).annotate(first_at=F("release__published_at"))
    if not (last := lines.filter(first_at=offered.published_at).first()):
        return lines.none()
    known = lines.filter(first_at=own.published_at, pk__lte=last.pk).first()
    return lines.filter(pk__gte=min(known.pk + 1, last.pk) if known else last.pk, pk__lte=last.pk)


@lru_cache(maxsize=32)
def rulebook(release_hash: str) -> Any:
    """A hash names its content, so the cached rulebook can never go stale."""
    release = Release.objects.get(pk=release_hash)
    return GAMES[release.game].compile(release.snapshot, release.schema_version)
