"""Undoing a ledger entry, a change to the tracker, or a bulk change."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms

from characters.actions import handovers
from characters.actions.changes import BULK, restorable
from characters.display.controls import Control, act
from characters.forms import BadRequest, Cascading, Stale
from characters.games import HELD, Builder, Change
from characters.models import Character
from rules.engine import undo
from rules.engine.draft import Revision
from rules.engine.party_entries import HANDOVER, check_undoable
from rules.engine.problems import Code, Refusal, listed
from rules.engine.replay import Line
from rules.models import Release

UNDONE = "Undone: "  # starts the words of a bulk change that takes another back


class Undoing(Cascading[Builder[Any]]):
    def without(self, builder: Builder[Any], line: Line[Any]) -> Change:
        """The character without an entry, what depends on it, and what those did in play."""
        draft = builder.draft
        if not line.entry.undoable:
            raise BadRequest(f"{line.title} cannot be undone, only changed.")
        _check_handovers_stand(builder, line)
        revision = draft.undo(line)
        dropped = draft.dropped_in(revision.draft.replay)
        check_undoable(dropped)
        back = draft.given_back(revision.draft)
        refund = f" You get {back} back." if back else ""
        text = f"These depend on it, and would be undone with it.{refund}"
        asked, button = revision, "Undo them together"
        if line.uid not in draft.recent_uids:
            text = (
                "This was part of creation, and only reopening creation can put it back as it was."
                f"{refund} You would lose:"
            )
            asked, button = replace(revision, lost=[line.priced, *revision.lost]), "Undo"
        self.confirmed(builder, asked, f"Undo {line.title}?", text, button)
        others = f" and {len(revision.lost)} more" if revision.lost else ""
        change = Change(f"Undid {line.title}{others}.{refund}", revision.draft)
        uids = {each.uid for each in dropped}
        records = [e for e in builder.play.get(undo.HURTS, ()) if e.get("entry") in uids]
        return _reversing(builder, change, records) if records else change


def _check_handovers_stand(builder: Builder[Any], line: Line[Any]) -> None:
    """An undo could miss a hand-over that is set aside, or leave one giving less than it did."""
    draft, held, broken = builder.draft, builder.held, []
    ledger = (*draft.ledger, *(each["entry"] for each in held))
    if any(raw.get(HANDOVER) for raw in ledger) and not line.raw.get(HANDOVER):
        with suppress(Refusal):  # the undo says why, or finishing will check
            both = [draft, draft.undo(line).draft]
            both = [each.resumed(held).draft for each in both] if held else both
            broken = handovers.broken(builder.table, *both)
    if broken:
        message = (
            f"{line.title} cannot be undone, since a hand-over depends on it:"
            f" {listed(broken)}. What is given can only be handed back."
        )
        raise Refusal(Code.REQUIREMENT, message)


def _reversing(builder: Builder[Any], change: Change, records: list[undo.Hurt]) -> Change:
    """Reverse these records too, and tell of each figure that this moves."""
    play, draft = undo.undone(builder.play, records), change.draft or builder.draft
    was, now = (builder.table.figures(builder.supposing(draft, p)) for p in (builder.play, play))
    moved = [f"{name}: {value}." for name, value in now.items() if value != was[name]]
    back = set(play.get("equipped", ())) - set(builder.play.get("equipped", ()))
    if back - set(builder.play_after(draft, play).get("equipped", ())):
        moved.append("It is only carried, since something else has taken its place.")
    summary = " ".join([change.summary, *moved])
    return replace(change, summary=summary, fields={"play": play})


class Undo(Undoing):
    stage = "any"

    uid = forms.CharField()

    def perform(self, builder: Builder[Any]) -> Change:
        return self.without(builder, builder.draft.line(self.cleaned_data["uid"]))


class UndoHurt(Undoing):
    stage = "play"

    id = forms.CharField()

    def perform(self, builder: Builder[Any]) -> Change:
        last = undo.latest(builder.play)
        if not last or last["id"] != self.cleaned_data["id"]:
            raise Stale("That is no longer the latest change.")
        if line := next((e for e in builder.draft.lines if e.uid == last.get("entry")), None):
            return self.without(builder, line)
        roll = builder.character.rolls.filter(pk=last["roll"]).first() if "roll" in last else None
        change = Change(f"Undid {last['words']}.", roll=roll and builder.unspent(roll))
        return _reversing(builder, change, [last])


class UndoBulk(Cascading[Builder[Any]]):
    """Puts the whole ledger back, and so is on offer only until that next changes."""

    stage = "any"

    of = forms.IntegerField(required=False)  # the revision that the change made

    def perform(self, builder: Builder[Any]) -> Change:
        character, bulk = builder.character, builder.character.wizard.get(BULK)
        if not bulk or self.cleaned_data["of"] != character.revision:
            raise Stale("The character has changed since. Undo from the log, or reopen creation.")
        now, before, after = restorable(builder, {}), bulk["before"], bulk["after"]
        fields = {name: undo.reverted(now[name], before[name], after[name]) for name in now}
        if before["release_id"] != after["release_id"]:
            fields["release_id"] = before["release_id"]  # even if corrections have come since
        if not Release.objects.filter(pk=fields["release_id"]).exists():
            raise Stale("The trial rules that this character was on are gone.")
        was = Character(game=builder.game, release_id=fields["release_id"], ledger=bulk["ledger"])
        draft = type(builder)(was).draft
        if len(draft.lines) != len(bulk["ledger"]):
            raise Stale("The rules have changed since, and no longer allow what was there before.")
        if builder.draft.finished and not draft.finished and HELD not in fields["play"]:
            fields["play"] = before["play"]
            played = _later_play(character) if played_since_bulk(builder) else []
            text = "It becomes a draft again, so you would lose what has happened in play:"
            self.confirmed(builder, Revision(draft, played), "Go back to your draft?", text, "Undo")
        fields["wizard"] = character.wizard | {builder.pending_key: fields.pop("pending")}
        words = bulk["words"].removeprefix(UNDONE)
        summary = words if words != bulk["words"] else f"{UNDONE}{words}"
        return Change(summary, draft, fields, bulk=summary, restores=True)


def played_since_bulk(builder: Builder[Any]) -> bool:
    bulk = builder.character.wizard.get(BULK)
    return bool(bulk) and bulk["after"]["play"] != builder.character.play


def _later_play(character: Character) -> list[str]:
    events = character.events.filter(revision=character.revision).order_by("pk")
    later = list(events.values_list("summary", "changes__play"))[1:]
    return [summary for summary, changed in later if changed]


def bulk_offer(builder: Builder[Any]) -> tuple[str, Control] | None:
    """What the last bulk change did, and the button that takes it back."""
    character = builder.character
    if not builder.editable or BULK not in character.wizard:
        return None
    words, sends = character.wizard[BULK]["words"], act(action="undo-bulk", of=character.revision)
    text = "Redo" if words.startswith(UNDONE) else "Undo"
    return words, Control("undo-bulk", sends, text, "all of that", "undo")
