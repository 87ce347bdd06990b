"""Every write to a character. Each is one transaction, and appends an event."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import IntegrityError, OperationalError, transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from characters import access, homebrew, pruning, statements
from characters.actions.changes import completed
from characters.builder import Builder, Change
from characters.files import sizes
from characters.forms import Question
from characters.games import open_character
from characters.models import MAX_CHARACTERS, RESTORABLE_FOR, Character, Event, Player, Portrait
from characters.statements import Select
from rules.engine.draft import shared_start
from rules.engine.entries import Raw
from rules.engine.problems import Code, Refusal
from rules.engine.undo import RECORDS

MAX_QUERY = 120  # in Character.left_at
UNLOGGED = ("wizard", "share_key")


class Repeat(Refusal):
    def __init__(self) -> None:
        super().__init__(Code.ALREADY_OWNED, "That was already saved, so it was not done again.")


@transaction.atomic
def create(
    player: Player,
    character: Character,
    key: str,
    summary: str,
    portrait: bytes = b"",
    copied: bool = False,
) -> Character:
    """Save a new character, or return the one that this key already made."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    if made := player.characters.filter(events__key=key, deleted_at=None).first():
        return made
    _check_room(player)
    character.owner, character.portrait_tag = player, _tag(portrait)
    character.save(force_insert=True)
    if portrait:
        Portrait.objects.create(character=character, jpeg=portrait)
    changes = _ledger_changes([], character.ledger)
    if not copied:  # a copy is exempt, since its original may predate the size limits
        sizes.check(character, changes | {"details": dict.fromkeys(character.details)})
    _record(character, key, Change(summary), changes)
    return character


def _check_room(player: Player) -> None:
    if player.characters.filter(deleted_at=None).count() >= MAX_CHARACTERS:
        message = f"You have {MAX_CHARACTERS} characters, which is the limit. Delete one first."
        raise Refusal(Code.OVER_LIMIT, message)


@transaction.atomic
def change(
    characters: QuerySet[Character] | Select[Character],
    pk: UUID,
    key: str,
    decide: Callable[[Builder[Any]], Change],
    by: Player | None = None,
) -> tuple[Builder[Any], Change]:
    """Decide on a change and save it, under the character's lock. `by` is a GM or a giver."""
    locked = characters if isinstance(characters, Select) else access.locking(characters)
    character = access.found(locked, UUID(str(pk)))
    builder = open_character(character)
    try:
        made = decide(builder)
    except (Refusal, Question):
        # A repeated post usually fails as stale. Report that it was already saved instead.
        if character.events.filter(key=key).exists():
            raise Repeat from None
        raise
    made = completed(builder, made, by_owner=by is None)
    fields = dict(made.fields)
    if made.portrait is not None:
        fields["portrait_tag"] = _tag(made.portrait)
        Portrait.objects.filter(character=character).delete()
        if made.portrait:
            Portrait.objects.create(character=character, jpeg=made.portrait)
    changes = _ledger_changes(character.ledger, made.draft.ledger) if made.draft else {}
    fields = {name: value for name, value in fields.items() if value != getattr(character, name)}
    changes |= {name: _before(getattr(character, name), new) for name, new in fields.items()}
    changes = {name: each for name, each in changes.items() if name not in UNLOGGED}
    if made.draft:
        fields |= {"ledger": made.draft.ledger, "revision": character.revision + 1}
    for name, value in fields.items():
        setattr(character, name, value)
    if not made.restores:
        sizes.check(character, changes)
    statements.update(character, [*fields, "updated_at"])
    _record(character, key, made, changes, by)
    if made.roll:
        made.roll.character = character
        if character.seat and not made.roll.pk:
            made.roll.party_id = character.seat.party_id
        if made.roll.pk or character.seat:  # a party listens for the model's signal
            made.roll.save()
        else:
            statements.insert(made.roll)
    return type(builder)(character, made.draft or builder.draft), made


@transaction.atomic
def set_deleted(character: Character, key: str, deleted: bool) -> None:
    """Delete or restore a character. If its party has filled meanwhile, it loses its seat."""
    party = character.seat.locked_party() if character.seat else None
    owner = get_object_or_404(Player.objects.select_for_update(no_key=True), pk=character.owner_id)
    character = get_object_or_404(Character.objects.select_for_update(), pk=character.pk)
    if bool(character.deleted_at) == deleted:
        return
    if not deleted:
        _check_room(owner)
        if party and party.is_full():
            homebrew.settle(Character.objects.filter(pk=character.pk))
            party.seats.filter(pk=character.seat_id or 0).delete()
    character.deleted_at = timezone.now() if deleted else None
    character.save(update_fields=["deleted_at"])
    _record(character, key, Change("Deleted." if deleted else "Restored."), {})
    expired = timezone.now() - RESTORABLE_FOR
    pruning.erase(Character.objects.filter(owner=character.owner_id, deleted_at__lt=expired))


def leave_at(character: Character, step: str, query: str) -> None:
    """Note where a draft is to reopen. It is no change to the character, so it has no event."""
    place = f"{step}?{query}" if 0 < len(query) <= MAX_QUERY else step
    if place != character.left_at:
        with suppress(OperationalError):  # a full disk must not stop a page from being read
            Character.objects.filter(pk=character.pk).update(left_at=place)


def _tag(portrait: bytes) -> str:
    return hashlib.sha256(portrait).hexdigest()[:16] if portrait else ""


def _record(
    character: Character, key: str, made: Change, changes: dict[str, Any], by: Player | None = None
) -> None:
    """Append the event. A key that was used before fails here, and rolls the write back."""
    event = Event(
        character_id=character.pk,
        player_id=by.pk if by else character.owner_id,
        key=key,
        summary=made.told,
        reason=made.reason,
        changes=changes,
        revision=character.revision,
    )
    try:
        statements.insert(event)
    except IntegrityError:
        raise Repeat from None


def _ledger_changes(old: list[Raw], new: list[Raw]) -> dict[str, Any]:
    same = shared_start(old, new)
    before, after = ({raw["uid"]: raw for raw in ledger[same:]} for ledger in (old, new))
    return {
        "added": [raw for uid, raw in after.items() if before.get(uid) != raw],
        "removed": [raw for uid, raw in before.items() if after.get(uid) != raw],
    }


def _before(old: Any, new: Any) -> Any:
    """The old value, for the event log. For a dict, only the keys that changed."""
    if isinstance(old, dict):
        keys = (old | new).keys() - {RECORDS}
        return {key: old.get(key) for key in keys if old.get(key) != new.get(key)}
    return old
