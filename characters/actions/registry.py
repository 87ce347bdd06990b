"""The actions that serve any game."""

from typing import Any

from characters.actions.advice import FINISH_FOR_ME, FinishForMe, SwitchPreviews
from characters.actions.finishing import Reopen
from characters.actions.sharing import Share, StopSharing
from characters.actions.undo import Undo, UndoBulk, UndoHurt
from characters.actions.updates import TakeUpdate
from characters.details import SaveDetails
from characters.forms import DICE, Action
from characters.games import Builder, Change
from characters.importing.repair import Discard, TryAgain
from characters.views.log import Explain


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
