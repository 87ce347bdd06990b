"""Starter kits: each has another of the character's best weapons, and other ravdoi."""

from itertools import cycle

from rules.engine.advice import Brief, Kit, kit_key, most_different
from rules.engine.problems import counted, listed
from rules.iroas.engine.advisor import outfit
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.gear import BuyRavdos
from rules.iroas.engine.rulebook import Ravdos


def for_draft(draft: IroasDraft, brief: Brief) -> list[Kit[IroasDraft]]:
    build, items = draft.build, outfit.usable(draft.build, brief)
    weapons = outfit.best_weapons(build, brief, items)
    trained = [each for each in weapons if build.rating(each.skill or "") > 0] or weapons
    leads = cycle(most_different(trained, lambda each: each, lambda each: each.skill))
    others = sorted(outfit.not_weapons(items), key=lambda item: item.wealth)
    kits: dict[str, Kit[IroasDraft]] = {}
    for ravdoi in _shopping_lists(brief.allowed("ravdos", draft.book.ravdoi.values())):
        lead = [next(leads)] if weapons else []
        after = outfit.outfitted(draft, brief, ravdoi, [*lead, *weapons, *others])
        if kit := _kit(draft, after):
            kits.setdefault(kit.key, kit)
    return list(kits.values())


def _shopping_lists(ravdoi: list[Ravdos]) -> list[list[Ravdos]]:
    """Three ways to spend the points: on boons to rolls, on the mightiest, and on many small."""
    return [
        sorted(ravdoi, key=lambda each: (not each.boons, each.level or 0)),
        sorted(ravdoi, key=lambda each: -(each.level or 0)),
        sorted(ravdoi, key=lambda each: (not each.level, each.level or 0)),
    ]


def _kit(before: IroasDraft, after: IroasDraft) -> Kit[IroasDraft] | None:
    had = {line.uid for line in before.lines}
    if not (bought := [line for line in after.lines if line.uid not in had]):
        return None
    ravdoi = [line for line in bought if isinstance(line.entry, BuyRavdos)]
    gear = [line for line in bought if line not in ravdoi]
    labels = []
    for line in (*gear, *ravdoi):
        boons = line.entry.detail(after.build)
        labels.append(f"{line.title} ({boons})" if boons else line.title)
    points = sum(line.price for line in ravdoi)
    return Kit(
        key=kit_key(bought),
        name=listed(line.title for line in (*gear[:1], *ravdoi[:1])) + " kit",
        items=tuple(labels),
        cost=counted(points, "Ravdoi point") if points else "Free",
        draft=after,
        state=None,
    )
