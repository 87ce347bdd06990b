"""Moving characters and parties to the amended releases that a publication makes."""

from typing import Any

from characters.models import Character
from characters.parties.models import Party
from rules.catalog import releases
from rules.models import Release


def follow(publication: releases.Publication, **kwargs: Any) -> None:
    """Move each character and party to its release's amended copy, and drop unused trials."""
    game, used = publication.game.slug, set[str]()
    # Lock parties before characters, as an award does, so that the two cannot deadlock.
    list(Party.objects.filter(game=game).select_for_update(no_key=True).values_list("pk"))
    for model in (Character, Party):
        used.update(model.objects.filter(game=game).values_list("release", flat=True).distinct())
    older = Release.objects.filter(pk__in=used - {publication.release.pk})
    for old in older.exclude(kind=Release.Kind.TRIAL).iterator(chunk_size=1):
        amended = publication.amended(old)
        for model in (Character, Party):
            model.objects.filter(release=old).update(release=amended)
    Release.objects.filter(game=game, kind=Release.Kind.TRIAL).exclude(pk__in=used).delete()
