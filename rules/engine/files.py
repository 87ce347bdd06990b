"""Reading a character file (docs/character-file.md), and the checks on any uploaded JSON."""

import json
import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from rules.engine.entries import Raw, as_number, as_slug
from rules.engine.other_tools import made_by_another_tool
from rules.engine.problems import listed, quoted

FORMAT = "athas-character"
PACK_FORMAT = "athas-pack"
VERSION = 1
MAX_BYTES = 2 * 1024 * 1024
MAX_FOES_BYTES = 16 * 1024 * 1024  # of an adversary file
MAX_ENTRIES = 5000
MAX_DEPTH = 64
TOO_DEEP = "The file is nested too deeply: the limit is {} levels."
CUT_OFF = (
    "The file is not JSON: it ends before it is complete, so it was probably cut off."
    " Download or copy it again."
)
NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class NotACharacterFile(Exception):
    """A file that cannot be read. The message tells the user why."""


class FileTooLarge(NotACharacterFile):
    pass


@dataclass(frozen=True)
class CharacterFile:
    game: str
    name: str
    ledger: list[Raw]
    release: object
    extras: dict[str, Any]  # the whole file, from which a game reads the keys that only it knows


def read(content: bytes, games: Collection[str]) -> CharacterFile:
    return of_json(within_limit(content), games)


def of_foes(content: bytes) -> object:
    """An adversary file, whose keys may be names, and so keep their letter case."""
    if len(content) > MAX_FOES_BYTES:
        raise FileTooLarge("The file is larger than the limit of 16 MB.")
    return decode(content, keep_case=True)


def within_limit(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise FileTooLarge("The file is larger than the limit of 2 MB.")
    return decode(content)


def of_json(data: object, games: Collection[str]) -> CharacterFile:
    if origin := made_by_another_tool(data):
        raise NotACharacterFile(origin)
    if not isinstance(data, dict):
        raise NotACharacterFile("The file should hold one JSON object, in braces.")
    data |= {key: as_slug(data[key]) for key in ("format", "game") if type(data.get(key)) is str}
    if data.get("format") == PACK_FORMAT:
        raise NotACharacterFile("This is a rules pack, which an admin imports in the admin pages.")
    if data.get("format") != FORMAT:
        raise _wrong(data, "format", repr(FORMAT))
    if not is_version(data, VERSION):
        raise _wrong(data, "version", f"the number {VERSION}, the newest that this Athas reads")
    game_in(data, games)
    ledger = data.get("ledger")
    if not isinstance(ledger, list):
        raise _wrong(data, "ledger", "a list of entries")
    if len(ledger) > MAX_ENTRIES:
        raise FileTooLarge(f"The ledger has {len(ledger):,} entries; the limit is {MAX_ENTRIES:,}.")
    for place, raw in enumerate(ledger):
        if not isinstance(raw, dict) or "do" not in raw:
            raise NotACharacterFile(f"Ledger entry {place} should be an object with a 'do'.")
    name = data["name"] if isinstance(data.get("name"), str) else ""
    return CharacterFile(data["game"], name, ledger, data.get("release"), data)


def game_in(data: dict[str, Any], games: Collection[str]) -> str:
    if not isinstance(data.get("game"), str) or as_slug(data["game"]) not in games:
        raise _wrong(data, "game", listed(map(repr, games), "or"))
    return as_slug(data["game"])


def is_version(data: dict[str, Any], version: int) -> bool:
    given = as_number(data.get("version"))
    return type(given) is int and given == version


def decode(content: bytes, max_depth: int = MAX_DEPTH, keep_case: bool = False) -> object:
    if not content.strip():
        raise NotACharacterFile("The file is empty.")
    try:
        data = json.loads(content, object_hook=None if keep_case else _with_slug_keys)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if _stops_short(error):
            raise NotACharacterFile(CUT_OFF) from None
        cause = error.msg.removesuffix(" at")
        raise NotACharacterFile(f"The file is not JSON ({where}): {cause}.") from None
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise NotACharacterFile(CUT_OFF) from None
        cause = f"The file is not JSON: byte {error.start} is not UTF-8 text. Save it as UTF-8."
        raise NotACharacterFile(cause) from None
    except ValueError:
        raise NotACharacterFile("The file holds a number with too many digits.") from None
    except RecursionError:
        raise NotACharacterFile(TOO_DEEP.format(max_depth)) from None
    check_depth(data, max_depth)
    return data


def _stops_short(error: json.JSONDecodeError) -> bool:
    """Whether the JSON looks cut off: it ends inside a string, a word or a number."""
    last_word = re.fullmatch(r"[\w.+\\-]{0,12}\s*", error.doc[error.pos :])
    opened = error.doc.lstrip().startswith(("{", "[")) and error.msg != "Extra data"
    return opened and bool(last_word or error.msg.startswith("Unterminated string"))


def check_depth(data: object, max_depth: int = MAX_DEPTH) -> None:
    if any(depth > max_depth for depth, _ in enumerate(_levels(data))):
        raise NotACharacterFile(TOO_DEEP.format(max_depth))


def check_storable(data: object) -> None:
    """Refuse NaN, infinity, nulls and lone surrogates: Python parses them, but databases fail."""
    for level in _levels(data):
        for value in level:
            if isinstance(value, float) and not math.isfinite(value):
                raise NotACharacterFile(f"The file holds {value}, which is not a number.")
            if isinstance(value, str) and (found := NOT_TEXT.search(value)):
                cause = f"The file holds the code U+{ord(found[0]):04X}, which is not text"
                raise NotACharacterFile(f"{cause}, in {quoted(value)}.")


def _levels(data: object) -> Iterator[list[Any]]:
    level = [data]
    while level:
        yield level
        level = [
            inner
            for each in level
            if isinstance(each, dict | list)
            for inner in ((*each, *each.values()) if isinstance(each, dict) else each)
        ]


def _with_slug_keys(data: dict[str, Any]) -> dict[str, Any]:
    exact = {key: value for key, value in data.items() if key == as_slug(key)}
    return {as_slug(key): value for key, value in data.items()} | exact


def _wrong(data: dict[str, Any], key: str, expected: str) -> NotACharacterFile:
    if key not in data:
        return NotACharacterFile(f"The file has no {key!r}, which should be {expected}.")
    return NotACharacterFile(f"{key!r} should be {expected}, not {quoted(data[key])}.")
