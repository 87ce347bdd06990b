"""The log: each ledger entry with who made it, when and why; or every change of any kind."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import QueryDict

from characters.builder import Builder, Context
from characters.display import controls
from characters.display.controls import Control, quiet
from characters.games import Step
from characters.models import Character, Event
from rules.engine.replay import Line

PAGE_SIZE = 40
TABS = (("ledger", "Awards and purchases", 0), ("events", "Everything", 0))


class Row(NamedTuple):
    id: str
    title: str
    cost: str
    why: str
    who: str
    when: datetime | None
    controls: tuple[Control, ...] = ()


def log(builder: Builder[Any], query: QueryDict) -> Context:
    character, who = builder.character, namer(builder.character)
    if query.get("show") == "events":
        events = character.events.select_related("player__user").defer("changes").order_by("-pk")
        page: Any = Paginator(events, PAGE_SIZE).get_page(query.get("page"))
        rows = [Row(str(e.pk), e.summary, "", e.reason, who(e), e.at) for e in page]
        return {"tabs": TABS, "shown": "events", "page": page, "rows": rows}
    page = Paginator(builder.draft.lines[::-1], PAGE_SIZE).get_page(query.get("page"))
    events_by_uid = origins(character, {line.uid for line in page})
    rows = [_row(builder, line, events_by_uid.get(line.uid), who) for line in page]
    return {"tabs": TABS, "shown": "ledger", "page": page, "rows": rows}


PAGE = Step("log", "Log", log, "characters/log.html")


def origins(character: Character, uids: set[str]) -> dict[str, Event]:
    """The event in which each entry first appeared."""
    first: dict[str, int] = {}
    added = character.events.filter(changes__has_key="added").order_by("-pk")
    for pk, raws in added.values_list("pk", "changes__added"):
        first |= {raw["uid"]: pk for raw in raws if raw["uid"] in uids}
    lean = Event.objects.select_related("player__user").defer("changes")
    events = lean.in_bulk({*first.values()})
    return {uid: events[pk] for uid, pk in first.items()}


def namer(character: Character) -> Callable[[Event | None], str]:
    """A function that names an event's author, by their name in the party if they have one."""
    members = character.seat.party.memberships.all() if character.seat else ()
    names = {each.player_id: each.name for each in members}

    def who(event: Event | None) -> str:
        if not (event and event.player):
            return "Someone"
        return names.get(event.player.pk) or str(event.player)

    return who


def _row(
    builder: Builder[Any], line: Line[Any], event: Event | None, who: Callable[[Event | None], str]
) -> Row:
    buttons = []
    if line.entry.undoable and not line.entry.required:
        spoken = f"for {line.title}"
        buttons.append(quiet(f"why-{line.uid}", "Reason", spoken, action="explain", uid=line.uid))
        buttons.append(controls.undo(f"undo-{line.uid}", builder.draft, line))
    when = event.at if event else None
    return Row(line.uid, line.title, line.cost, line.note, who(event), when, tuple(buttons))
