"""A party's own rules for creation. Replay never reads them."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol

from rules.engine.catalog import Named
from rules.engine.draft import Draft
from rules.engine.party_entries import HANDOVER
from rules.engine.problems import Code, Refusal


@dataclass(frozen=True)
class HouseRules:
    extra_xp: int = 0
    starting_money: int | None = None  # in the game's smallest coin; None for the book's
    barred: tuple[str, ...] = ()  # each a kind and a slug, as "race:elf"

    def refusal(self, key: str, name: str) -> Refusal | None:
        if key not in self.barred:
            return None
        message = f"Your party's house rules bar {name}."
        return Refusal(Code.REQUIREMENT, message, "Barred by your GM")


class HouseRuling(Hashable, Protocol):
    """How house rules apply to one game. Its engine's `house_rules` module meets this."""

    def barrable(self, book: Any) -> dict[str, Mapping[str, Named]]:
        """What a GM may bar, under headings, and keyed as in `HouseRules.barred`."""

    def content(self, draft: Any) -> Counter[str]:
        """How many of each barrable thing a character has."""

    def housed(self, draft: Any, rules: HouseRules) -> Any:
        """The draft with the party's extra XP and money, unless that would lose it a purchase."""


@lru_cache(maxsize=32)
def barrable_names(house: HouseRuling, book: Any) -> dict[str, str]:
    return {key: e.name for group in house.barrable(book).values() for key, e in group.items()}


def broken_handovers(house: HouseRuling, before: Draft[Any], after: Draft[Any]) -> list[str]:
    """In words, the hand-overs that an edit drops, or leaves giving less than they did."""
    if not any(line.raw.get(HANDOVER) for line in before.lines):
        return []
    was, now = _parted_with(house, before), _parted_with(house, after)
    return [
        f"{line.title} ({line.note})" if line.note else line.title
        for line in before.lines
        if line.uid in was and (line.uid not in now or was[line.uid] - now[line.uid])
    ]


def _parted_with(house: HouseRuling, draft: Draft[Any]) -> dict[str, Counter[str]]:
    """What each hand-over took away, by uid. Its entry names an item, but not the attachments."""
    run, found = draft.blank(), {}
    for line in draft.lines:
        had = house.content(type(draft)(run)) if line.raw.get(HANDOVER) else None
        run.repeat(line)
        if had is not None:
            found[line.uid] = had - house.content(type(draft)(run))
    return found
