"""Whether an edit to a ledger would take back something that was handed over."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from rules.engine.draft import Draft
from rules.engine.party_entries import HANDOVER

if TYPE_CHECKING:
    from characters.parties.tables import Table


def broken(table: "Table[Any]", before: Draft[Any], after: Draft[Any]) -> list[str]:
    """In words, the hand-overs that an edit drops, or leaves giving less than they did."""
    if not any(line.raw.get(HANDOVER) for line in before.lines):
        return []
    was, now = _parted_with(table, before), _parted_with(table, after)
    return [
        f"{line.title} ({line.note})" if line.note else line.title
        for line in before.lines
        if line.uid in was and (line.uid not in now or was[line.uid] - now[line.uid])
    ]


def _parted_with(table: "Table[Any]", draft: Draft[Any]) -> dict[str, Counter[str]]:
    """By uid, what each one took away: an entry names an item, but not its attachments."""
    run, found = draft.blank(), {}
    for line in draft.lines:
        had = table.content(type(draft)(run)) if line.raw.get(HANDOVER) else None
        run.repeat(line)
        if had is not None:
            found[line.uid] = had - table.content(type(draft)(run))
    return found
