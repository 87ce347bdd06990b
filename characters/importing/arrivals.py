"""A character file as a new, unsaved character. Nothing in the file is taken on trust."""

import re
from base64 import b64decode
from dataclasses import dataclass, field
from typing import Any

from characters import portraits
from characters.builders import BUILDERS, HELD, Builder
from characters.details import TEXTS
from characters.importing import play
from characters.models import Character
from rules import checking
from rules.engine.draft import stamped
from rules.engine.entries import Raw
from rules.engine.files import CharacterFile, check_storable
from rules.engine.problems import Refusal, quoted
from rules.engine.salvage import missing_content, salvage

UID = re.compile("[0-9a-f]{12}")


@dataclass
class Arrival:
    builder: Builder[Any]
    portrait: bytes = b""
    remarks: list[str] = field(default_factory=list)  # on what is not kept as the file has it

    @property
    def character(self) -> Character:
        return self.builder.character

    @property
    def missing(self) -> list[str]:
        return missing_content(self.builder.draft, self.character.refused)


def arrive(file: CharacterFile) -> Arrival:
    """Raises NotACharacterFile."""
    check_storable(file.extras)
    release, warnings = checking.release_for(file)
    remarks = [each.message for each in warnings]
    kind, uids = BUILDERS[file.game], set[str]()
    character = Character(game=file.game, release_id=release)
    blank = kind(character)

    def with_uid(raw: Raw) -> Raw:
        uid = raw.get("uid")
        kept = raw if isinstance(uid, str) and UID.fullmatch(uid) and uid not in uids else None
        raw = kept or stamped(raw)
        uids.add(raw["uid"])
        return raw

    found = salvage(blank.draft, map(with_uid, file.ledger))
    character.ledger, character.refused = found.draft.ledger, found.refused
    character.name, character.details = _name(file, remarks), _details(file, remarks)
    state = play.checked(kind.play_shapes, file.extras, remarks)
    if file.extras.get(HELD) is not None:
        held, unfit = play.held(kind.play_shapes, found.draft, file.extras[HELD], with_uid, remarks)
        state |= {HELD: held} if held else {}
        character.refused += unfit
    character.play = blank.play_after(found.draft, state)
    remarks += (
        f"Some of {key!r} is left out, since this character cannot have it."
        for key, value in state.items()
        if character.play.get(key) != value
    )
    return Arrival(kind(character, found.draft), _portrait(file, remarks), remarks)


def _name(file: CharacterFile, remarks: list[str]) -> str:
    name, limit = " ".join(file.name.splitlines()).strip(), TEXTS["name"].max_length
    if len(name) > limit:
        remarks.append(f"The name is cut to {limit} characters.")
    return name[:limit]


def _details(file: CharacterFile, remarks: list[str]) -> dict[str, str]:
    given = file.extras.get("details") or {}
    if not isinstance(given, dict):
        remarks.append("'details' is left out: it should be an object of texts.")
        return {}
    details = {key: str(value) for key, value in given.items() if type(value) in (str, int)}
    left_out = [key for key, value in given.items() if key not in details and value is not None]
    remarks += (f"The detail {quoted(key)} is left out: it is not text." for key in left_out[:10])
    return details


def _portrait(file: CharacterFile, remarks: list[str]) -> bytes:
    if not (given := file.extras.get("portrait")):
        return b""
    try:
        return portraits.prepared(b64decode(str(given).partition(";base64,")[2]))
    except Refusal as refusal:
        remarks.append(f"The portrait is left out. {refusal.message}")
    except ValueError:
        remarks.append("The portrait is left out: it should be a data: URL in base64.")
    return b""
