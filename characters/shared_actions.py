"""The actions that serve any game."""

from typing import Any

from characters.actions import DICE, Action
from characters.advice.actions import FINISH_FOR_ME, FinishForMe, SwitchPreviews
from characters.builders import Builder, Change
from characters.details import SaveDetails
from characters.finishing import Reopen
from characters.importing.repair import Discard, TryAgain
from characters.log import Explain
from characters.sharing import Share, StopSharing
from characters.undo import Undo, UndoBulk, UndoHurt
from characters.updates import TakeUpdate


class RollDice(Action[Builder[Any]]):
    stage = "any"

    def perform(self, builder: Builder[Any]) -> Change:
        return builder.roller(builder, self.query).rolled_with(DICE)


SHARED_ACTIONS: dict[str, type[Action[Any]]] = {
    "details": SaveDetails,
    "undo": Undo,
    "undo-hurt": UndoHurt,
    "undo-bulk": UndoBulk,
    "explain": Explain,
    "reopen": Reopen,
    FINISH_FOR_ME: FinishForMe,
    "previews": SwitchPreviews,
    "roll": RollDice,
    "update": TakeUpdate,
    "share": Share,
    "unshare": StopSharing,
    "repair": TryAgain,
    "discard": Discard,
}
