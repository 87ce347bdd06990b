"""Structured values as the plain text in which an editor or a spreadsheet writes them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.engine.ready_made import Build
from rules.engine.salvage import named


@dataclass(frozen=True)
class Notation:
    """`read` raises a ValueError on bad text. Without `read`, a value can only be displayed."""

    write: Callable[[Any], str]
    read: Callable[[str], Any] | None = None
    help: str = ""
    lines: bool = False


def pieces(text: str, separators: str = ",;\n") -> list[str]:
    for separator in separators[1:]:
        text = text.replace(separator, separators[0])
    return [piece.strip() for piece in text.split(separators[0]) if piece.strip()]


def _rows(text: str) -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")] for line in pieces(text, "\n")]


def _build_in_words(build: Build) -> str:
    words = [named(raw) for raw in build["ledger"]]
    if isinstance(equipped := build.get("equipped"), list):
        words.append(f"Equipped: {', '.join(map(str, equipped))}")
    return "; ".join(words)


BUILD = Notation(_build_in_words)
LINES = Notation("\n".join, lambda text: pieces(text, "\n"), "One to a line.", lines=True)
WORDS = Notation(", ".join, pieces, "With commas between them.")
TABLE = Notation(
    lambda rows: "\n".join(" | ".join(row) for row in rows),
    _rows,
    "A row to a line, with | between its cells.",
    True,
)
