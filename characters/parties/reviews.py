"""How a character's review stands, and what a GM needs in order to judge it."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, Q
from django.http import HttpRequest
from django.urls import reverse

from characters import access
from characters.builder import Builder
from characters.games import game_of, open_character
from characters.models import Character
from characters.parties.models import Seat
from characters.views import log
from rules.catalog.snapshots import canonical
from rules.engine.party_entries import party_label
from rules.engine.replay import Line

Status = Seat.Status
GIFTS = ("award", "money", "grant")  # warning codes for entries that give something free


class Standing(NamedTuple):
    words: str
    waits_for: str = ""  # "gm" or "player"
    status: str = ""  # the seat's status; empty if it is returned, a draft or changed since


def seat_of(character: Character) -> Seat:
    assert character.seat, "Only a party's characters are reviewed."
    return character.seat


def standing(builder: Builder[Any]) -> Standing:
    character, seat = builder.character, seat_of(builder.character)
    if seat.status == Status.RETURNED:
        return Standing(Status.RETURNED.label, "player")
    if not builder.draft.finished:
        return Standing("Creation reopened" if builder.held else "Draft")
    if seat.status == Status.APPROVED and seat.approved_revision != character.revision:
        return Standing("Changed since approval", "gm")
    waits = {Status.UNSUBMITTED: "player", Status.SUBMITTED: "gm"}
    status = Status(seat.status)
    return Standing(status.label, waits.get(status, ""), status)


def waiting(request: HttpRequest) -> list[tuple[str, str]]:
    """The reviews that wait for the visitor in any party, each as a description and a URL."""
    settled = Q(seat__status=Status.APPROVED, seat__approved_revision=F("revision"))
    found = []
    for who, characters in (("gm", access.overseen(request)), ("player", access.owned(request))):
        for each in characters.exclude(seat=None).exclude(settled).select_related("seat__party"):
            now, party = standing(open_character(each)), seat_of(each).party
            if now.waits_for == who:
                review = reverse("parties:review", args=[party.pk, each.pk])
                url = review if who == "gm" else each.get_absolute_url()
                words = "submitted" if now.status == Status.SUBMITTED else now.words.lower()
                found.append((f"{each}, in {party}: {words}", url))
    return found


def snapshot(builder: Builder[Any]) -> dict[str, Any]:
    """What an approval records: the figures without any play state, and each entry in words."""
    figures = game_of(builder).wizard.summary(builder.supposing(builder.draft, {}))
    shown = [(e.name, e.shown) for group in ("ratings", "derived", "funds") for e in figures[group]]
    lines = [(line.uid, line.priced, _digest(line.raw), _why(line)) for line in builder.draft.lines]
    return {"figures": shown, "lines": lines}


def _why(line: Line[Any]) -> str:
    return " · ".join(dict.fromkeys(filter(None, (party_label(line), line.note))))


def _digest(raw: dict[str, Any]) -> str:
    choices = {key: value for key, value in raw.items() if key != "note"}
    return hashlib.sha256(canonical(choices).encode()).hexdigest()[:12]


def awarded(builder: Builder[Any], undone: bool = False) -> set[str]:
    """The uids of entries that this party's GMs awarded; with `undone`, failed to take back."""
    awards = seat_of(builder.character).party.awards.filter(undone=undone)
    pk = str(builder.character.pk)
    given = awards.values_list("entries", flat=True)
    return {uid for entries in given for uid in entries.get(pk, ())}


def changes(builder: Builder[Any], given: set[str]) -> Iterator[tuple[str, str, str]]:
    """Since the last approval: what changed, from what, and to what."""
    before, after = seat_of(builder.character).approved, snapshot(builder)
    if not before:
        return
    was = dict(before["figures"])
    yield from ((name, was[name], n) for name, n in after["figures"] if was.get(name, n) != n)
    old, new = ({uid: tuple(rest) for uid, *rest in each["lines"]} for each in (before, after))

    def told(uid: str, lines: dict[str, tuple[str, ...]]) -> str:
        words, _, *why = lines[uid]
        return " · ".join(filter(None, (words, "From a GM" if uid in given else "", *why)))

    for uid in new:
        if uid not in old:
            yield "Added", "", told(uid, new)
        elif old[uid][:2] != new[uid][:2]:
            yield "Changed", old[uid][0], told(uid, new)
    held = {each["entry"]["uid"] for each in builder.held}
    gone = [uid for uid in old if uid not in new and uid not in held]
    yield from (("Removed", told(uid, old), "") for uid in gone)
    if held:
        yield "Set aside", "", "All that came after creation, until it is finished again"


def flags(builder: Builder[Any], given: set[str]) -> dict[str, list[str]]:
    """By entry uid, the engine's warnings, less those for what this party itself gave."""
    lines, character = builder.draft.lines, builder.character
    warned = [(lines[min(e.entry or 0, len(lines) - 1)], e) for e in builder.draft.replay.warnings]
    gifts = {line.uid for line, warning in warned if warning.code in GIFTS} - given
    origins, who = log.origins(character, gifts), log.namer(character)
    undone = awarded(builder, undone=True)

    def source(uid: str) -> str:
        if uid in undone:
            return "An award that was undone, but is still here: "
        if uid in origins and origins[uid].player_id != character.owner_id:
            return f"From {who(origins[uid])}, but not among this party's awards: "
        return "Self-awarded: "

    found: dict[str, list[str]] = {}
    for line, warning in warned:
        if line.uid not in given and not (party_label(line) and warning.code != "custom"):
            start = source(line.uid) if warning.code in GIFTS else ""
            found.setdefault(line.uid, []).append(start + warning.message)
    return found
