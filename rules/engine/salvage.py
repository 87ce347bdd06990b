"""Splitting a ledger into what the rules accept and what they do not, so that none is lost."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypedDict

from rules.engine.draft import FINISH, Draft
from rules.engine.entries import Raw, parse
from rules.engine.problems import Missing, Refusal, quoted, spelled_out

WAITS = "It is from play, so it waits until creation is finished."
UNSHOWN_KEYS = ("uid", "note", "listed", "paid")


class Refused(TypedDict):
    entry: Raw
    after: str  # the uid of the accepted entry before this one; "" at the start of the ledger
    name: str
    problem: str


@dataclass(frozen=True)
class Salvage:
    draft: Draft[Any]
    refused: list[Refused]


def salvage(rules: Draft[Any], ledger: Iterable[Raw]) -> Salvage:
    """Replay entries, which must have uids, under the same release as the draft `rules`."""
    ledger, run = list(ledger), rules.blank()
    already_accepted = {id(raw) for raw in rules.ledger}
    # If "finish" is refused, the entries after it wait, or they would count as part of creation.
    can_finish = rules.blank().run(ledger).build.finished
    refused, waiting = list[Refused](), False
    for raw in ledger:
        problem, entry = WAITS, None
        try:
            entry = parse(run.kinds, raw)
            if not waiting:
                if id(raw) in already_accepted:
                    run.enter(raw)
                else:
                    run.adopt(rules.tidied(raw, entry))
                continue
        except Refusal as refusal:
            problem = refusal.message
        after = run.lines[-1].uid if run.lines else ""
        refused.append(Refused(entry=raw, after=after, name=named(raw), problem=problem))
        if entry and entry.do == FINISH and not can_finish:
            waiting = True
    return Salvage(type(rules)(run), refused)


def named(raw: Raw) -> str:
    """A name for a refused entry, made from its own values, since the rules may not know it."""
    if isinstance(talent := raw.get("talent"), str):
        return spelled_out(talent)
    values = (value for key, value in raw.items() if key not in ("do", *UNSHOWN_KEYS))
    flat = (each for value in values for each in (value if isinstance(value, list) else [value]))
    words = [str(each)[:40] for each in flat if isinstance(each, str | int)]
    kind = raw["do"][:40].capitalize() if isinstance(raw["do"], str) else quoted(raw["do"])
    return f"{kind}: {', '.join(dict.fromkeys(words[:6]))}" if words else kind


def rejoined(ledger: list[Raw], refused: list[Refused]) -> list[Raw]:
    """The ledger with each refused entry back in its old place, or last if that place is gone."""
    following: dict[str, list[Raw]] = defaultdict(list)
    for each in refused:
        following[each["after"]].append(each["entry"])
    whole = following.pop("", [])
    for raw in ledger:
        whole += [raw, *following.pop(raw["uid"], ())]
    return whole + [raw for rest in following.values() for raw in rest]


def retried(draft: Draft[Any], refused: list[Refused]) -> Salvage:
    """Try refused entries again: in their old places if no accepted entry is lost, else last."""
    in_place = salvage(draft, rejoined(draft.ledger, refused))
    if not draft.dropped_in(in_place.draft.replay):
        draft, refused = in_place.draft, in_place.refused
    before = {each["entry"]["uid"]: each for each in refused}
    last = salvage(draft, [*draft.ledger, *(each["entry"] for each in refused)])
    still = [before[e["entry"]["uid"]] | {"problem": e["problem"]} for e in last.refused]
    return Salvage(last.draft, still)


def missing_content(draft: Draft[Any], refused: list[Refused]) -> list[str]:
    """The content that refused entries name and the rules lack, whatever they were refused for."""

    def lacking(raw: Raw) -> Iterator[str]:
        with suppress(Refusal):
            try:
                parse(draft.replay.kinds, raw).title(draft.build)
            except Missing as missing:
                # An item's id and a source of free ranks are not catalog content.
                is_item_id = missing.slug == raw.get("id") and missing.slug != raw.get("item")
                if not is_item_id and missing.slug != raw.get("source"):
                    yield missing.what

    return list(dict.fromkeys(what for each in refused for what in lacking(each["entry"])))
