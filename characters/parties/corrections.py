"""Moving characters and parties to the amended releases that a publication makes."""

from typing import Any

from characters.models import Character
from characters.parties.models import Party
from rules.catalog import releases
from rules.models import Release


def follow(publication: releases.Publication, **kwargs: Any) -> None:
    """Additions and corrections reach characters and parties by themselves."""
    game, used = publication.game.slug, set[str]()
    # An award locks its party and then its characters, so the same order cannot deadlock with it.
    list(Party.objects.filter(game=game).select_for_update(no_key=True).values_list("pk"))
    for model in (Character, Party):
        used.update(model.objects.filter(game=game).values_list("release", flat=True).distinct())
    older = Release.objects.filter(pk__in=used - {publication.release.pk})
    for old in older.exclude(kind=Release.Kind.TRIAL).iterator(chunk_size=1):
        amended = publication.amended(old)
        for model in (Character, Party):
            model.objects.filter(release=old).update(release=amended)
    Release.objects.filter(game=game, kind=Release.Kind.TRIAL).exclude(pk__in=used).delete()
