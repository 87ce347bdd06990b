"""A ready-made character, as a rulebook holds it."""

from typing import Any

from rules.engine.catalog import Named
from rules.engine.files import FORMAT, VERSION, CharacterFile

TABLE = "ready_mades"  # its name in a game's catalog, and in the rulebook
DETAILS = ("pronouns", "age", "appearance", "background", "notes")
BUILD_KEYS = ("ledger", "equipped")

Build = dict[str, Any]  # those keys of a character file


class ReadyMade(Named):
    role: str
    hook: str
    pronouns: str
    age: str
    appearance: str
    background: str
    notes: str
    build: Build

    @property
    def details(self) -> dict[str, str]:
        return {key: text for key in DETAILS if (text := getattr(self, key))}


def as_file(game: str, build: Build, name: str = "", **more: Any) -> CharacterFile:
    whole = {"format": FORMAT, "version": VERSION, "game": game, "name": name, **build, **more}
    return CharacterFile(game, name, build["ledger"], None, whole)
