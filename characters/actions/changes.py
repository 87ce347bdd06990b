"""All that follows from a change. A write saves the result, and a preview shows it."""

from dataclasses import replace
from typing import Any

from characters.games import Builder, Change, Play
from characters.parties import house
from rules.engine import undo
from rules.engine.draft import Draft
from rules.engine.party_entries import HOUSE, mark_of

BULK = "bulk"  # in Character.wizard, while the ledger's last change is one of several entries


def completed(builder: Builder[Any], change: Change, by_owner: bool = True) -> Change:
    """The change within the house rules, and with all that is needed to undo it."""
    draft, fields = change.draft, dict(change.fields)
    if draft:
        draft = _allowed(builder, draft, chooses=by_owner and not change.restores)
        fields["play"] = builder.play_after(draft, fields.get("play", builder.play))
        fields["wizard"] = dict(fields.get("wizard", builder.character.wizard))
        fields["wizard"].pop(BULK, None)
    if draft and by_owner and (change.bulk or _is_bulk(builder.draft, draft)):
        fields["wizard"][BULK] = _way_back(builder, change, fields)
    elif "play" in fields and not change.restores:
        fields["play"] = _with_record(builder, change, draft, fields["play"])
    return replace(change, draft=draft, fields=fields)


def _allowed(builder: Builder[Any], draft: Draft[Any], chooses: bool) -> Draft[Any]:
    if chooses:
        _check_not_retired(builder, draft)
        house.check_not_barred(builder, draft)
    return builder.table.housed(draft, builder.house) if builder.character.seat else draft


def _check_not_retired(builder: Builder[Any], draft: Draft[Any]) -> None:
    """What is retired stays on the entries that have it, and goes on no other."""
    old = {line.uid: line for line in builder.draft.lines}
    held = {each["entry"]["uid"] for each in builder.held}
    for line in draft.lines:
        was = old.get(line.uid)
        if line.uid in held or (was and was.raw is line.raw):
            continue
        had = [e.slug for e in was.entry.content(builder.draft.build) if e] if was else []
        for entry in draft.retired_in(line):
            if entry.slug not in had and (refusal := builder.barred("", entry)):
                raise refusal


def _is_bulk(before: Draft[Any], after: Draft[Any]) -> bool:
    """Whether more than one of the player's own entries comes, goes or is rewritten."""
    old, new = ({r["uid"]: r for r in d.ledger if not r.get(HOUSE)} for d in (before, after))
    return sum(old.get(uid) != new.get(uid) for uid in old | new) > 1


def restorable(builder: Builder[Any], fields: dict[str, Any]) -> dict[str, Any]:
    """All but the ledger that a bulk change may touch, as it would be with these new `fields`."""
    character = builder.character
    names = ("name", "play", "refused", "release_id")
    pending = fields.get("wizard", character.wizard).get(builder.pending_key, [])
    return {name: fields.get(name, getattr(character, name)) for name in names} | {
        "pending": pending
    }


def _way_back(builder: Builder[Any], change: Change, fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "words": change.bulk or change.summary,
        "ledger": builder.character.ledger,
        "before": restorable(builder, {}),
        "after": restorable(builder, fields),
    }


def _with_record(
    builder: Builder[Any], change: Change, draft: Draft[Any] | None, play: Play
) -> Play:
    """With a record for the tracker; or for a new entry, if dropping it would not be enough."""
    before, entry = builder.play, ""
    if play == before:
        return play
    if draft and builder.draft.finished and len(draft.lines) == len(builder.draft.lines) + 1:
        last, without = draft.lines[-1], builder.play_after(builder.draft, play)
        if not mark_of(last) and without != builder.play_after(builder.draft, before):
            entry = last.uid
    roll = change.roll.pk if change.roll else None  # a new one has none yet, and stays as it fell
    return undo.recorded(before, play, change.undo, entry, roll) if change.undo or entry else play
