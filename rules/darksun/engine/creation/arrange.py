"""Sorting a draft into a fixed order, so that prices do not depend on the order of clicks."""

from rules.darksun.engine.creation.build import CAREER, Build
from rules.darksun.engine.creation.choices import NOTES, ask
from rules.darksun.engine.creation.entries import KINDS, replay
from rules.darksun.engine.creation.entries.opening import FreeRanks
from rules.darksun.engine.rulebook import Rulebook, Talent, TalentCell
from rules.engine.entries import Raw, judge
from rules.engine.problems import Refusal
from rules.engine.replay import Replay

PLACES = {do: place for place, do in enumerate(KINDS)}


def arrange(book: Rulebook, ledger: list[Raw], picks: dict[str, list[str]]) -> Replay[Build]:
    """Replay a draft's entries in the fixed order, leaving out those that fit nowhere.

    `picks` holds each talent's earlier choices, which move to whichever of its cells comes first.
    """
    run = replay(book)
    queue = sorted(ledger, key=lambda raw: _sort_key(book, raw))
    waiting: list[Raw] = []
    while queue:
        raw = queue.pop(0)
        if prerequisite := _prerequisite(run.build, raw, queue):
            queue = [prerequisite, raw, *(other for other in queue if other is not prerequisite)]
            continue
        try:
            run.enter(_fitted(run.build, raw, picks))
        except Refusal:
            waiting.append(raw)
        else:
            # Retry what was refused, such as a cell whose linked neighbour is now owned.
            queue, waiting = waiting + queue, []
    return run


def _sort_key(book: Rulebook, raw: Raw) -> tuple[int, int, str]:
    place = PLACES[raw["do"]]
    if raw["do"] == "talent":
        # Cheapest first: an unranked talent is paid for in the first cell that holds it.
        return place, _cell(book, raw).cost, f"{raw['tree']} {raw['cell']}"
    racial = raw["do"] == "free-ranks" and raw["source"] != CAREER
    return place, 1 if racial else 0, ""  # the career's free ranks come before the race's


def _cell(book: Rulebook, raw: Raw) -> TalentCell:
    return book.specialisations[raw["tree"]].tree.cells[raw["cell"]]


def _talent(book: Rulebook, raw: Raw) -> Talent:
    return book.talents[_cell(book, raw).talent]


def _prerequisite(build: Build, raw: Raw, queue: list[Raw]) -> Raw | None:
    """A skill purchase later in the queue that this entry's talent requires."""
    if raw["do"] != "talent":
        return None
    talent = _talent(build.book, raw)
    if not talent.requires_skill or build.ranks[talent.requires_skill] >= talent.requires_rank:
        return None
    return next((other for other in queue if other.get("skill") == talent.requires_skill), None)


def _fitted(build: Build, raw: Raw, picks: dict[str, list[str]]) -> Raw:
    """Adjust an entry to its new place: drop illegal free ranks, and move a talent's choice."""
    if raw["do"] == "free-ranks":
        kept: list[str] = []
        for skill in raw["skills"]:
            if not judge(build, FreeRanks(source=raw["source"], skills=[*kept, skill])).refusal:
                kept.append(skill)
        return raw | {"skills": kept}
    if raw["do"] == "talent":
        talent = _talent(build.book, raw)
        if talent.choice_type not in ("", *NOTES) and not talent.choice_each_rank:
            bare = {key: value for key, value in raw.items() if key != "choice"}
            choice = raw.get("choice") or picks.get(talent.slug)
            return bare | {"choice": choice} if ask(build, talent).count else bare
    return raw
