"""Characters to and from the public file format, and the samples that ship in it."""

from copy import deepcopy
from functools import cache
from typing import Any

from django.http import Http404

from characters.builders import BUILDERS
from characters.models import Character
from rules import checking, fixtures, releases
from rules.engine.draft import stamped
from rules.engine.files import FORMAT, VERSION, CharacterFile


def export(character: Character) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": character.game,
        "name": character.name,
        "release": character.release_id,
        "ledger": character.ledger,
        **character.play,
        "details": character.details,
    }


@cache
def sample_files(game: str) -> dict[str, CharacterFile]:
    paths = sorted((fixtures.folder(game) / "samples").glob("*.json"))
    return {path.stem: checking.read_file(path.read_bytes()) for path in paths}


def samples(game: str) -> dict[str, Character]:
    """Unsaved characters, on the newest rules."""
    release = releases.newest(game)
    return {
        slug: Character(
            game=game,
            release_id=release,
            name=file.name,
            ledger=[stamped(raw) for raw in file.ledger],
            details=dict(file.extras["details"]),
            play={
                key: deepcopy(file.extras[key])
                for key in BUILDERS[game].play_keys
                if key in file.extras
            },
        )
        for slug, file in sample_files(game).items()
    }


def sample_or_404(game: str, slug: str) -> Character:
    if game not in BUILDERS or slug not in sample_files(game):
        raise Http404
    return samples(game)[slug]


def nobody_or_404(game: str) -> Character:
    """An unsaved blank, through which a page reaches a game's newest rules."""
    if game not in BUILDERS:
        raise Http404
    return Character(game=game, release_id=releases.newest(game))
