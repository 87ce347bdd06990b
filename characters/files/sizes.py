"""How large a character may be. Every write is checked here, and an import is cut to fit."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from characters.builder import HELD
from characters.details import TEXTS
from characters.files import exporting
from characters.forms import MAX_REASON
from characters.models import Character
from rules.engine.entries import Raw
from rules.engine.files import MAX_BYTES, MAX_ENTRIES
from rules.engine.problems import Code, Refusal, quoted

# The longest text under each key of a ledger entry, at any depth.
ENTRY_TEXTS = {"note": MAX_REASON, "id": 200, "name": 80, "choice": 80, "text": 2000}
ENTRY_TEXTS["written"] = ENTRY_TEXTS["text"]  # an object of texts, under keys that the rules name
OTHER_DETAIL = 20_000  # the limit for an imported detail that no page shows


def check(character: Character, changes: dict[str, Any]) -> None:
    """Checks only what a write changes, so that a character over a limit can still shrink."""
    added, removed = changes.get("added", ()), changes.get("removed", ())
    was = {raw["uid"]: raw for raw in removed}
    for raw in added:
        for key, text in _too_long(raw):
            if (key, text) not in _too_long(was.get(raw["uid"], {})):
                raise _refusal(repr(key), ENTRY_TEXTS[key])
    for key in changes.get("details", ()):
        if len(character.details.get(key, "")) > most_in(key):
            raise _refusal(quoted(key), most_in(key))
    if len(added) > len(removed) and len(character.ledger) + len(character.refused) > MAX_ENTRIES:
        raise Refusal(Code.OVER_LIMIT, f"A character holds {MAX_ENTRIES:,} entries at most.")
    if _grew(character, changes) and not _fits_a_file(character):
        message = "This character would no longer fit a file of 2 MB. Shorten some of its text."
        raise Refusal(Code.OVER_LIMIT, message)


def most_in(detail: str) -> int:
    return TEXTS[detail].max_length if detail in TEXTS else OTHER_DETAIL


def cut(value: Any, key: str = "") -> Any:
    """An entry with each of its texts cut to its limit."""
    if isinstance(value, dict):
        return {name: cut(each, key if key == "written" else name) for name, each in value.items()}
    if isinstance(value, list):
        return [cut(each, key) for each in value]
    return value[: ENTRY_TEXTS.get(key)] if isinstance(value, str) else value


def _too_long(raw: Raw) -> Iterator[tuple[str, str]]:
    for key, value in raw.items():
        texts = list(value.values()) if key == "written" and isinstance(value, dict) else value
        for each in texts if isinstance(texts, list) else [texts]:
            if isinstance(each, dict):
                yield from _too_long(each)
            elif isinstance(each, str) and len(each) > ENTRY_TEXTS.get(key, len(each)):
                yield key, each


def _refusal(what: str, most: int) -> Refusal:
    return Refusal(Code.OVER_LIMIT, f"{what} holds {most:,} characters at most.")


def _grew(character: Character, changes: dict[str, Any]) -> bool:
    old = changes.get("details", {})
    new = {key: character.details.get(key) for key in old}
    before, after = [changes.get("removed"), old], [changes.get("added"), new]
    reopened = HELD in changes.get("play", ()) and HELD in character.play
    longer = len(to_json(after)) > len(to_json(before))
    return reopened or "portrait_tag" in changes or longer


def _fits_a_file(character: Character) -> bool:
    """Whether the exported file is within the limit. Only a large character is really exported."""
    stored = character.ledger, character.refused, character.play, character.details
    small = len(to_json(stored)) < MAX_BYTES // 2
    return small or len(exporting.as_bytes(character)) <= MAX_BYTES
