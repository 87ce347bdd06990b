"""The sample characters that ship with each game."""

from copy import deepcopy
from functools import cache

from django.http import Http404

from characters.games import GAME_PAGES
from characters.models import Character
from rules import checking
from rules.catalog import fixtures, releases
from rules.engine.draft import stamped
from rules.engine.files import CharacterFile


@cache
def sample_files(game: str) -> dict[str, CharacterFile]:
    paths = sorted((fixtures.folder(game) / "samples").glob("*.json"))
    return {path.stem: checking.read_file(path.read_bytes()) for path in paths}


def of_game(game: str) -> dict[str, Character]:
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
                for key in GAME_PAGES[game].play_shapes
                if key in file.extras
            },
        )
        for slug, file in sample_files(game).items()
    }


def sample_or_404(game: str, slug: str) -> Character:
    if game not in GAME_PAGES or slug not in sample_files(game):
        raise Http404
    return of_game(game)[slug]


def nobody_or_404(game: str) -> Character:
    """An unsaved blank, through which a page reaches a game's newest rules."""
    if game not in GAME_PAGES:
        raise Http404
    return Character(game=game, release_id=releases.newest(game))
