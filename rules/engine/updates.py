"""Carrying a ledger over to another release of the rules."""

from dataclasses import dataclass
from typing import Any

from rules.engine.draft import FINISH, Draft, Held
from rules.engine.entries import Purchase, Raw, judge, parse
from rules.engine.problems import Refusal
from rules.engine.replay import Replay


@dataclass(frozen=True)
class Carried:
    draft: Draft[Any]
    lost: list[str]
    held: list[Held]  # as when creation is reopened


def carry(old: Draft[Any], held: list[Held], run: Replay[Any]) -> Carried:
    """Onto a blank replay of the new rules. Prices that were paid stand.

    If creation is no longer complete, it is reopened, so that nothing from play is lost.
    """
    lost = []
    for place, line in enumerate(old.lines):
        raw = line.raw | line.entry.adapted(run.build)
        offer = judge(run.build, line.entry)
        if isinstance(line.entry, Purchase) and offer.price != line.price:
            raw["paid"] = line.price
        if raw == line.raw and not offer.refusal:
            run.accept(line.raw, offer)
            continue
        try:
            run.enter(raw)
        except Refusal as refusal:
            if line.entry.do != FINISH:
                lost.append(f"{line.priced} is dropped. {refusal.message}")
                continue
            lost.append(f"Creation is reopened, and play is set aside meanwhile. {refusal.message}")
            held = [Held(entry=e.raw, was=e.priced, price=e.price) for e in old.lines[place:]]
            break
    return Carried(type(old)(run), lost, [each | {"entry": _pinned(each, run)} for each in held])


def _pinned(held: Held, run: Replay[Any]) -> Raw:
    entry = parse(run.kinds, held["entry"])
    paid = {"paid": held["price"]} if isinstance(entry, Purchase) else {}
    return held["entry"] | entry.adapted(run.build) | paid
