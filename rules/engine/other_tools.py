"""Telling which other program a file is from, so that its refusal can say so."""

from typing import Any

ADVICE = (
    "Athas opens only its own character files: on a sheet, choose Print and share, then"
    " Character file. A character from elsewhere is built again in the wizard."
)


def made_by_another_tool(data: object) -> str:
    """The message that refuses another program's file, or "" for any other file."""
    if not isinstance(data, dict) or "format" in data:
        return ""
    name = tool_of(data)
    return f"This is {name}. {ADVICE}" if name else ""


def tool_of(data: dict[str, Any]) -> str:
    """Describe the program that made a file, or give "". The keys must be in lower case."""
    characters = data.get("characters")
    if isinstance(characters, list) and any(map(_has_archetype, characters)):
        return "an export from Genesys Emporium"
    if "system" in data and "items" in data:
        return "an actor for Foundry VTT, which cannot be read back even if Athas made it"
    if "_meta" in data:
        return "a data file for GenesysRef"
    return ""


def _has_archetype(character: object) -> bool:
    if not isinstance(character, dict):
        return False
    return "archetype" in character or _has_archetype(character.get("character"))
