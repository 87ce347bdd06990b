from characters.display.controls import undo_control
from rules.engine.play import MAX_HARM, Count, reverted

__all__ = ["MAX_HARM", "Count", "reverted", "undo_control"]
