"""Holding a character to its party's house rules, and saying where it differs."""

from functools import lru_cache
from typing import Any

from characters.games import HELD, Builder
from characters.parties.tables import Table
from rules.engine.draft import Draft
from rules.engine.house_rules import HouseRules
from rules.engine.problems import listed


@lru_cache(maxsize=32)
def _names(table: Table[Any], book: Any) -> dict[str, str]:
    return {key: e.name for group in table.barrable(book).values() for key, e in group.items()}


def check_not_barred(builder: Builder[Any], draft: Draft[Any]) -> None:
    table, rules = builder.table, builder.house
    if rules.barred and _chooses(builder, draft):
        for key in table.content(draft) - table.content(builder.draft):
            if refusal := rules.refusal(key, _names(table, builder.book).get(key, key)):
                raise refusal


def _chooses(builder: Builder[Any], draft: Draft[Any]) -> bool:
    """False of an undo, and of finishing again: they only bring back what was had before."""
    had = {raw["uid"]: raw for raw in (*builder.draft.ledger, *(e["entry"] for e in builder.held))}
    reopened = builder.play.get(HELD, {}).get("ledger", ()) if draft.finished else ()
    return any(had.get(raw["uid"]) != raw and raw not in reopened for raw in draft.ledger)


def in_words(builder: Builder[Any], rules: HouseRules) -> list[str]:
    names = _names(builder.table, builder.book)
    barred = [names[key] for key in rules.barred if key in names]
    return [*builder.table.allowances(rules), *([f"Barred: {listed(barred)}."] if barred else [])]


def differences(builder: Builder[Any]) -> list[str]:
    table, rules = builder.table, builder.house
    names = _names(table, builder.book)
    barred = (key for key in table.content(builder.draft) if key in rules.barred and key in names)
    seat, release = builder.character.seat, builder.character.release_id
    other = ["It is on another release of the rules."] * bool(
        seat and seat.party.release_id != release
    )
    return [
        *other,
        *table.differences(builder, rules),
        *(f"{names[key]} is barred." for key in barred),
    ]
