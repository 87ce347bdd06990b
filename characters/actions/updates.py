"""Moving a character to another release: what it would change, and doing it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms

from characters.actions.finishing import creation_as_reopened, set_aside
from characters.forms import Action, Stale, shortened
from characters.games import HELD, Builder, Change
from characters.models import Character
from characters.parties.models import Party
from rules.catalog import releases
from rules.engine.comparing import Difference, differences
from rules.engine.draft import Draft
from rules.engine.entries import Raw
from rules.engine.updates import Carried, carry
from rules.models import Release


def target(character: Character) -> str:
    """The release that it is offered: its party's, or else the newest."""
    return character.seat.party.release_id if character.seat else releases.newest(character.game)


@dataclass
class Update:
    builder: Builder[Any]
    release: str

    def _opened(self, draft: Draft[Any] | None = None) -> Builder[Any]:
        old = self.builder.character
        ledger = draft.ledger if draft else []
        twin = Character(game=old.game, release_id=self.release, ledger=ledger, play=old.play)
        return type(self.builder)(twin, draft)

    @cached_property
    def carried(self) -> Carried:
        return carry(self.builder.draft, self.builder.held, self._opened().draft.blank())

    @property
    def repriced(self) -> list[str]:
        return shortened(self.carried.repriced, 12)

    def as_reopened(self) -> list[Raw]:
        """Creation as it stood when it was reopened; nothing if these rules would change that."""
        carried = carry(creation_as_reopened(self.builder), [], self._opened().draft.blank())
        return [] if carried.lost else carried.draft.ledger

    @cached_property
    def differences(self) -> list[Difference]:
        after = self._opened(self.carried.draft)
        return differences(self.builder.whole_sheet(), after.whole_sheet())


class TakeUpdate(Action[Builder[Any]]):
    stage = "any"

    release = forms.CharField()
    revision = forms.IntegerField()

    def perform(self, builder: Builder[Any]) -> Change:
        character, release = builder.character, self.cleaned_data["release"]
        if (release, self.cleaned_data["revision"]) != (target(character), character.revision):
            raise Stale("The character or the rules have changed since you were shown this.")
        update, play = Update(builder, release), builder.play
        carried = update.carried
        if carried.held:
            play = set_aside(builder, carried.draft, carried.held)
        if builder.held:
            play[HELD]["ledger"] = update.as_reopened()
        summary = " ".join(["Updated to the new rules.", *carried.lost])
        fields = {"release_id": release, "play": play}
        return Change(summary, carried.draft, fields, bulk="Updated to the new rules.")


def follow(publication: releases.Publication, **kwargs: Any) -> None:
    """Additions and corrections reach characters and parties by themselves."""
    game, used = publication.game.slug, set[str]()
    # An award locks its party and then its characters, so the same order cannot deadlock with it.
    list(Party.objects.filter(game=game).select_for_update(no_key=True).values_list("pk"))
    for model in (Character, Party):
        used.update(model.objects.filter(game=game).values_list("release", flat=True).distinct())
    older = Release.objects.filter(pk__in=used - {publication.release.pk})
    for old in older.exclude(kind=Release.Kind.TRIAL).iterator(chunk_size=1):
        amended = publication.amended(old)
        for model in (Character, Party):
            model.objects.filter(release=old).update(release=amended)
    Release.objects.filter(game=game, kind=Release.Kind.TRIAL).exclude(pk__in=used).delete()
