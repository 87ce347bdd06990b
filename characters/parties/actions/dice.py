"""A GM's own rolls."""

from django import forms

from characters.forms import DICE
from characters.games import open_character
from characters.parties.forms import Done, PartyAction
from characters.parties.visits import Visit


class RollDice(PartyAction):
    """With a `character`, it uses their pool, and leaves their sheet as it is."""

    character = forms.UUIDField(required=False)
    secret = forms.BooleanField(required=False)

    def perform(self, visit: Visit) -> Done:
        pk, secret = self.cleaned_data["character"], self.cleaned_data["secret"]
        builder = visit.builder(pk) if pk else open_character(visit.ruleset.new_character())
        change = visit.game.roller(builder, self.query).rolled_with(DICE)
        if roll := change.roll:
            roll.party, roll.secret = visit.party, secret
            roll.title = f"{builder.character}: {roll.title}" if pk else roll.title
            roll.save()
        return Done(f"In secret. {change.summary}" if secret else change.summary, private=secret)
