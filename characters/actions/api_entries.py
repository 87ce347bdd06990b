"""Adding a ledger entry that a program sent through the API."""

from typing import Any

from characters.builder import Builder, Change
from characters.games import game_of
from rules.engine.draft import FINISH
from rules.engine.entries import Raw, parse
from rules.engine.files import check_depth, check_storable
from rules.engine.problems import Code, Refusal, listed

MAX_LENGTH = 10_000  # of one entry, in characters


def entered(builder: Builder[Any], raw: Raw) -> Change:
    check_depth(raw)
    check_storable(raw)
    note = raw.get("note") or ""
    if "do" not in raw:
        raise Refusal(Code.BAD_CHOICE, "An entry needs 'do'.")
    if not isinstance(note, str):
        raise Refusal(Code.BAD_CHOICE, "'note' should be text.")
    if len(str(raw)) > MAX_LENGTH:
        raise Refusal(Code.OVER_LIMIT, f"An entry holds {MAX_LENGTH:,} characters at most.")
    before = builder.draft
    entry = parse(before.replay.kinds, raw).unwitnessed()
    if entry.do == FINISH and builder.held:
        message = "Creation was reopened, so finish it on the site, which shows what would change."
        raise Refusal(Code.OUT_OF_ORDER, message)
    offer, draft = before.offer(entry), before.add(entry, note)
    # Adding to an unfinished ledger can drop other entries, and the API cannot ask to confirm.
    if lost := before.dropped_in(draft.replay):
        message = f"{offer.title} would take away {listed(line.title for line in lost)}."
        raise Refusal(Code.REQUIREMENT, message)
    if len(draft.lines) == len(before.lines):
        raise Refusal(Code.REQUIREMENT, f"{offer.title} does not fit with the other choices.")
    change = Change(f"Added through the API: {offer.title}.", draft, reason=note)
    return game_of(builder).tracker.entered(builder, change)
