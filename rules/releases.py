"""Publishing the catalog, and finding the rulebook of a release."""

import hashlib
import logging
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from pydantic import ValidationError

from rules import fixtures, snapshots
from rules.games import GAMES, Game
from rules.models import Release

logger = logging.getLogger(__name__)

# Sent with `release`, and `extends`: the hashes of the releases to which it only adds.
published = Signal()


class BrokenCatalog(Exception):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(" ".join(faults))


@transaction.atomic
def publish(game: Game, notes: str = "") -> Release:
    snapshot = snapshots.take(game)
    try:
        faults = list(game.faults(game.compile(snapshot, game.schema_version)))
    except ValidationError as invalid:
        faults = [f"{' '.join(map(str, e['loc']))}: {e['msg']}." for e in invalid.errors()]
    if faults:
        raise BrokenCatalog(faults)
    content = snapshots.canonical([game.slug, game.schema_version, snapshot])
    release = Release(
        hash=hashlib.sha256(content.encode()).hexdigest(),
        game=game.slug,
        schema_version=game.schema_version,
        snapshot=snapshot,
        notes=notes,
    )
    # Publishing the same content again makes it the newest, and keeps its notes.
    again = Release.objects.filter(pk=release.pk).exists()
    release.save(update_fields=["published_at"] if again else None)
    earlier = Release.objects.filter(game=game.slug).exclude(pk=release.pk)
    extends = [old.pk for old in earlier if snapshots.only_adds(old.snapshot, snapshot)]
    published.send(Release, release=release, extends=extends)
    return release


@transaction.atomic
def load_shipped_rules() -> None:
    """Sync each game's fixtures, and publish if they brought anything."""
    for game in GAMES.values():
        changed = fixtures.sync(game.slug)
        if not Release.objects.filter(game=game.slug).exists():
            publish(game, "The rules as shipped.")
        elif changed:
            try:
                publish(game, "Corrections shipped with Athas.")
            except BrokenCatalog as broken:
                logger.warning("%s keeps its last release. %s", game.name, broken)


def newest(game: str) -> str:
    return Release.objects.filter(game=game).values_list("pk", flat=True).latest()


@lru_cache(maxsize=32)
def rulebook(release_hash: str) -> Any:
    """A hash names its content, so the cached rulebook can never go stale."""
    release = Release.objects.get(pk=release_hash)
    return GAMES[release.game].compile(release.snapshot, release.schema_version)
