"""Characters in the public file format, and the samples that ship in it."""

import json
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache
from typing import Any
from zipfile import ZipFile

from django.http import Http404
from django.utils.text import slugify

from characters.builders import BUILDERS, HELD, open_character
from characters.hurts import HURTS
from characters.models import Character
from characters.portraits import data_url
from rules import checking, fixtures, releases
from rules.engine.draft import stamped
from rules.engine.entries import Raw
from rules.engine.files import FORMAT, MAX_BYTES, VERSION, CharacterFile
from rules.engine.salvage import rejoined


def export(character: Character) -> dict[str, Any]:
    builder, picture = open_character(character), character.picture
    draft, play = builder.draft, dict(character.play)
    recorded = {line.uid: draft.recorded(line) for line in draft.lines}
    ledger = [recorded.get(raw["uid"], raw) for raw in character.ledger]
    if builder.held:
        entries = [each | {"entry": draft.with_record(each["entry"])} for each in builder.held]
        play[HELD] = play[HELD] | {"entries": entries}
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": character.game,
        "name": character.name,
        "release": character.release_id,
        "ledger": rejoined(ledger, character.refused),
        **play,
        "details": character.details,
        "figures": [[name, str(value)] for name, value in builder.whole_sheet().items()],
    } | ({"portrait": data_url(picture)} if picture else {})


def encoded(data: object) -> bytes:
    return json.dumps(data, indent=1, ensure_ascii=False).encode()


def as_bytes(character: Character) -> bytes:
    """Its file: indented and whole if that fits the limit, and otherwise as short as it must be."""
    for content in _ever_shorter(character):
        if len(content) <= MAX_BYTES:
            break
    return content


def _ever_shorter(character: Character) -> Iterator[bytes]:
    file = export(character)
    yield encoded(file)
    yield compact(file)
    # Under its own release, it opens the same without ids, undo records and what was listed.
    bare = {key: value for key, value in file.items() if key not in ("figures", HURTS)}
    if held := file.get(HELD):
        entries = [each | {"entry": _without_uid(each["entry"])} for each in held["entries"]]
        bare[HELD] = held | {"entries": entries, "ledger": []}
    for ledger in (file["ledger"], rejoined(character.ledger, character.refused)):
        yield compact(bare | {"ledger": [_without_uid(raw) for raw in ledger]})


def _without_uid(raw: Raw) -> Raw:
    return {key: value for key, value in raw.items() if key != "uid"}


def compact(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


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
        archive.writestr(f"{folder}{name}.json", as_bytes(character))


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
