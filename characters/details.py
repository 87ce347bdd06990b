"""A character's name and free text. Each field has its own version: a digest of its text."""

import hashlib
from typing import Any, NamedTuple

from characters.models import Character
from rules.engine.problems import Stale

CLASH = "\n\n[From another device]\n"


class Text(NamedTuple):
    label: str
    max_length: int
    rows: int = 0  # of its text area; 0 for a single line


TEXTS = {
    "name": Text("Name", 80),
    "pronouns": Text("Pronouns", 40),
    "age": Text("Age", 40),
    "appearance": Text("Appearance", 2_000, rows=3),
    "background": Text("Background", 20_000, rows=5),
    "notes": Text("Notes", 20_000, rows=4),
}


def version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def texts(character: Character) -> dict[str, str]:
    stored = character.details | {"name": character.name}
    return {key: stored.get(key, "") for key in TEXTS}


def form_fields(character: Character, *only: str) -> dict[str, dict[str, Any]]:
    return {
        key: {"key": key, "text": text, "version": version(text), **TEXTS[key]._asdict()}
        for key, text in texts(character).items()
        if key in only or not only
    }


def merged(text: Text, stored: str, typed: str, seen: str | None) -> tuple[str, str]:
    """The text to save, and a message if another device edited it since version `seen`."""
    if seen == version(typed) or typed == stored:
        return stored, ""  # not edited on this page
    if not stored or seen == version(stored) or (seen is None and not text.rows):
        return typed, ""
    if not text.rows:
        return typed, f"{text.label} is now “{typed}”, in place of “{stored}” from another device."
    # An earlier clash may have put this page's last save into the text: do not keep it twice.
    stored = CLASH.join(part for part in stored.split(CLASH) if version(part) != seen)
    if len(typed + CLASH + stored) > text.max_length:
        raise Stale(
            f"{text.label} was also changed elsewhere, and the two texts together pass"
            f" {text.max_length:,} characters. Copy yours before you reload."
        )
    return typed + CLASH + stored, f"{text.label} was also changed elsewhere; both texts are kept."
