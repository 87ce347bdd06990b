"""The actions that serve any game."""

from typing import Any

from characters.actions import DICE, Action
from characters.advice.actions import FINISH_FOR_ME, FinishForMe, SwitchPreviews, Unfinish
from characters.builders import Builder, Change
from characters.details import SaveDetails
from characters.finishing import Reopen, UndoKeepingHandovers
from characters.hurts import UndoHurt
from characters.importing.repair import Discard, TryAgain
from characters.log import Explain
from characters.sharing import Share, StopSharing
from characters.updates import TakeUpdate


class RollDice(Action[Builder[Any]]):
    stage = "any"

    def perform(self, builder: Builder[Any]) -> Change:
        return builder.roller(builder, self.query).roll(DICE)


SHARED_ACTIONS: dict[str, type[Action[Any]]] = {
    "details": SaveDetails,
    "undo": UndoKeepingHandovers,
    "undo-hurt": UndoHurt,
    "explain": Explain,
    "reopen": Reopen,
    FINISH_FOR_ME: FinishForMe,
    "unfinish": Unfinish,
    "previews": SwitchPreviews,
    "roll": RollDice,
    "update": TakeUpdate,
    "share": Share,
    "unshare": StopSharing,
    "repair": TryAgain,
    "discard": Discard,
}
