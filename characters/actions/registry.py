"""The actions that every game has, and `decide`, which runs any action on a character."""

from typing import Any

from django.http import QueryDict

from characters.actions import previews
from characters.actions.advice import FINISH_FOR_ME, FinishForMe, SwitchPreviews
from characters.actions.details import Explain, SaveDetails
from characters.actions.finishing import Reopen
from characters.actions.sharing import Share, StopSharing
from characters.actions.undo import Undo, UndoBulk, UndoPlay
from characters.actions.updates import TakeUpdate
from characters.builder import Builder, Change
from characters.forms import DICE, Action, Question, cleaned, named
from characters.games import game_of
from characters.importing.repair import Discard, TryAgain
from rules.engine.problems import Stale

PREVIEWED = "previewed"
FORM_KEYS = ("act", "nonce", "csrfmiddlewaretoken")


class RollDice(Action[Builder[Any]]):
    stage = "any"

    def perform(self, builder: Builder[Any]) -> Change:
        return game_of(builder).roller(builder, self.query).rolled_with(DICE)


SHARED_ACTIONS: dict[str, type[Action[Any]]] = {
    "details": SaveDetails,
    "undo": Undo,
    "undo-hurt": UndoPlay,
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


def decide(builder: Builder[Any], post: QueryDict, query: QueryDict | None = None) -> Change:
    """Check a posted action against the character as it now is."""
    action = named(game_of(builder).actions, post)
    if action.stage == "creation" and builder.draft.finished:
        raise Stale("This character is finished, so creation is closed.")
    if action.stage == "play" and not builder.draft.finished:
        raise Stale("That is for play, and this character's creation is not finished.")
    action.query = query or QueryDict()
    cleaned(action)
    change = action.perform(builder)
    if action.buys and builder.wizard.previews and PREVIEWED not in action.data:
        title, text, changes = previews.of(builder, change)
        answers = [(k, v) for k in post if k not in FORM_KEYS for v in post.getlist(k)]
        again = action.again(**{PREVIEWED: 1})
        raise Question(title, text, "Buy it", again, changes=changes, answers=answers)
    return change
