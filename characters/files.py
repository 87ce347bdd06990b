"""Characters in the public file format, and the samples that ship in it."""

import json
from collections.abc import Iterable
from copy import deepcopy
from functools import cache
from typing import Any
from zipfile import ZipFile

from django.http import Http404
from django.utils.text import slugify

from characters.builders import BUILDERS
from characters.models import Character
from characters.portraits import data_url
from rules import checking, fixtures, releases
from rules.engine.draft import stamped
from rules.engine.files import FORMAT, VERSION, CharacterFile
from rules.engine.salvage import rejoined


def export(character: Character) -> dict[str, Any]:
    picture = character.picture
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": character.game,
        "name": character.name,
        "release": character.release_id,
        "ledger": rejoined(character.ledger, character.refused),
        **character.play,
        "details": character.details,
    } | ({"portrait": data_url(picture)} if picture else {})


def encoded(data: object) -> bytes:
    return json.dumps(data, indent=1, ensure_ascii=False).encode()


def stem(name: str, otherwise: str = "character") -> str:
    return slugify(name, allow_unicode=True)[:60] or otherwise


def add_to_zip(archive: ZipFile, characters: Iterable[Character], folder: str = "") -> None:
    taken = set[str]()
    for character in characters:
        name, number = stem(character.name), 1
        while name in taken:
            number += 1
            name = f"{stem(character.name)}-{number}"
        taken.add(name)
        archive.writestr(f"{folder}{name}.json", encoded(export(character)))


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
                for key in BUILDERS[game].play_shapes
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
