"""Every action that a party takes in any game, and the check of who may."""

from django.http import QueryDict

from characters.forms import BadRequest, cleaned, named
from characters.parties.actions import awards, dice, giving, members, reviews, settings
from characters.parties.forms import Done, PartyAction
from characters.parties.tables import table_of
from characters.parties.visits import Visit

ACTIONS: dict[str, type[PartyAction]] = {
    "bring": members.Bring,
    "withdraw": members.Withdraw,
    "leave": members.Leave,
    "remove": members.Remove,
    "role": members.SetRole,
    "own-name": members.ChangeName,
    "rename": settings.Rename,
    "replace-invite": settings.ReplaceInvite,
    "house-rules": settings.SetHouseRules,
    "release": settings.SetRelease,
    "close": settings.Close,
    "submit": reviews.Submit,
    "approve": reviews.Approve,
    "request-changes": reviews.RequestChanges,
    "notes": reviews.SaveNotes,
    "award": awards.GiveAward,
    "undo-award": awards.UndoAward,
    "give": giving.HandOver,
    "roll": dice.RollDice,
}


def decide(post: QueryDict, query: QueryDict, visit: Visit) -> Done:
    action = named({**ACTIONS, **table_of(visit).actions}, post)
    if not (visit.gm or action.for_players):
        raise BadRequest("Only a GM can do that.")
    action.query = query
    cleaned(action)
    return action.perform(visit)
