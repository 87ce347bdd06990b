"""Submitting a character, and the GM's answer."""

from typing import Any

from django import forms

from characters.builder import Builder
from characters.details import Text, merged
from characters.forms import TextField
from characters.parties import reviews
from characters.parties.forms import Done, PartyAction
from characters.parties.models import Seat
from characters.parties.visits import Visit
from rules.engine.problems import Code, Refusal, Stale

MAX_COMMENT = 2000
PRIVATE_NOTES = Text("Private notes", 20_000, rows=4)


class OnSeat(PartyAction):
    character = forms.UUIDField()
    comment = TextField(max_length=MAX_COMMENT, lines=True)

    def remark(self, visit: Visit, seat: Seat, verb: str) -> None:
        seat.save()
        seat.remarks.create(heading=f"{visit.membership} {verb}", text=self.cleaned_data["comment"])


class Submit(OnSeat):
    for_players = True

    def perform(self, visit: Visit) -> Done:
        builder = visit.builder(self.cleaned_data["character"], own=True)
        character, seat = builder.character, reviews.seat_of(builder.character)
        if not builder.draft.finished:
            raise Refusal(Code.INCOMPLETE, f"Finish {character} in the wizard first.")
        if reviews.standing(builder).waits_for != "player":
            raise Stale(f"{character} is already submitted.")
        seat.status = Seat.Status.SUBMITTED
        self.remark(visit, seat, "submitted it")
        return Done(f"{character} is with the GM for review.")


def approve(builder: Builder[Any]) -> Seat:
    seat = reviews.seat_of(builder.character)
    seat.status = Seat.Status.APPROVED
    seat.approved_revision, seat.approved = builder.character.revision, reviews.snapshot(builder)
    return seat


class Approve(OnSeat):
    """Approves a character, or acknowledges its changes since the last approval."""

    revision = forms.IntegerField()

    def perform(self, visit: Visit) -> Done:
        builder = visit.builder(self.cleaned_data["character"])
        character = builder.character
        if character.revision != self.cleaned_data["revision"]:
            raise Stale(f"{character} has changed since you opened this page, so look again.")
        if not builder.draft.finished:
            raise Refusal(Code.INCOMPLETE, f"{character} is still a draft.")
        again = reviews.seat_of(character).status == Seat.Status.APPROVED
        seat = approve(builder)
        seat.request = self.cleaned_data["comment"]  # shown in the banner on the player's sheet
        self.remark(visit, seat, "acknowledged the changes" if again else "approved it")
        return Done(f"{character} is approved.")


class RequestChanges(OnSeat):
    def perform(self, visit: Visit) -> Done:
        character = visit.builder(self.cleaned_data["character"]).character
        if not self.cleaned_data["comment"]:
            raise Refusal(Code.BAD_CHOICE, "Write a comment that says what should change.")
        seat = reviews.seat_of(character)
        seat.status, seat.request = Seat.Status.RETURNED, self.cleaned_data["comment"]
        self.remark(visit, seat, "asked for changes")
        return Done(f"{character} is back with {visit.owner_of(character)}.")


class SaveNotes(PartyAction):
    character = forms.UUIDField()
    private = TextField(label=PRIVATE_NOTES.label, max_length=PRIVATE_NOTES.max_length, lines=True)

    def perform(self, visit: Visit) -> Done:
        seat = reviews.seat_of(visit.builder(self.cleaned_data["character"]).character)
        typed, seen = self.cleaned_data["private"], self.data.get("private_version")
        seat.private_notes, clash = merged(PRIVATE_NOTES, seat.private_notes, typed, seen)
        seat.save(update_fields=["private_notes"])
        return Done(clash or "Saved.", private=True, warns=bool(clash))
