"""The sample characters that ship with each game."""

from copy import deepcopy
from functools import cache

from django.http import Http404

from characters.games import GAME_PAGES, Ruleset
from characters.models import Character
from rules import checking
from rules.catalog import fixtures
from rules.engine.draft import stamped
from rules.engine.files import CharacterFile


@cache
def sample_files(game: str) -> dict[str, CharacterFile]:
    paths = sorted((fixtures.folder(game) / "samples").glob("*.json"))
    return {path.stem: checking.read_file(path.read_bytes()) for path in paths}


def of_game(game: str) -> dict[str, Character]:
    """Unsaved characters, on the newest rules."""
    rules = Ruleset.newest_or_404(game)
    keys = rules.game.tracker.play_shapes
    return {
        slug: rules.new_character(
            name=file.name,
            ledger=[stamped(raw) for raw in file.ledger],
            details=dict(file.extras["details"]),
            play={key: deepcopy(file.extras[key]) for key in keys if key in file.extras},
        )
        for slug, file in sample_files(game).items()
    }


def sample_or_404(game: str, slug: str) -> Character:
    if game not in GAME_PAGES or slug not in sample_files(game):
        raise Http404
    return of_game(game)[slug]
