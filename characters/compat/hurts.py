from typing import Any

from characters.display.controls import undo_control
from rules.engine.play import MAX_HARM, Count, Stored, reverted
from rules.engine.undo import recorded

__all__ = ["MAX_HARM", "Count", "reverted", "undo_control"]


def hurt(play: Stored, words: str, entry: str = "", **values: Any) -> Stored:
    return recorded(play, play | values, words, entry, None)
