"""Spending Ravdoi points, and taking starter gear that the character is strong enough for."""

from collections.abc import Iterable, Sequence

from rules.engine.advice import Brief
from rules.engine.entries import Entry, judge
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.gear import BuyRavdos, TakeGear, boon_options, house_entry
from rules.iroas.engine.rulebook import STRENGTH, HouseItem, Ravdos

OTHER_ITEMS = 2  # how many items to take that are neither weapon nor armor


def at_random(draft: IroasDraft, brief: Brief) -> IroasDraft:
    build = draft.build
    ravdoi, items = brief.allowed("ravdos", draft.book.ravdoi.values()), usable(build, brief)
    brief.taste.shuffle(ravdoi)
    brief.taste.shuffle(items)
    if brief.aims:
        ravdoi.sort(key=lambda each: not each.boons)  # those with boons first: they help rolls
    return outfitted(
        draft, brief, ravdoi, [*best_weapons(build, brief, items), *not_weapons(items)]
    )


def outfitted(
    draft: IroasDraft, brief: Brief, ravdoi: Iterable[Ravdos], items: Sequence[HouseItem]
) -> IroasDraft:
    """Take whatever is lacking, from ravdoi and items that are given in order of preference."""
    build = draft.build
    entries: list[Entry[Build]] = [*_ravdoi(build, brief, ravdoi), *_gear(build, brief, items)]
    return draft.add_all(entries) if entries else draft


def usable(build: Build, brief: Brief) -> list[HouseItem]:
    """The starter gear within the character's Strength and Wealth."""
    allowed = brief.allowed("item", build.book.house_items.values())
    light = (item for item in allowed if item.strength <= build.rating(STRENGTH))
    return [item for item in light if not judge(build, house_entry(item)).refusal]


def best_weapons(build: Build, brief: Brief, items: Iterable[HouseItem]) -> list[HouseItem]:
    def merit(weapon: HouseItem) -> tuple[bool, int, int]:
        return weapon.skill in brief.aims, build.rating(weapon.skill or ""), weapon.damage

    return sorted((item for item in items if item.kind == "weapon"), key=merit, reverse=True)


def not_weapons(items: Iterable[HouseItem]) -> list[HouseItem]:
    return [item for item in items if item.kind != "weapon"]


def _ravdoi(build: Build, brief: Brief, ravdoi: Iterable[Ravdos]) -> list[BuyRavdos]:
    trial, entries = build.copy(), []
    for ravdos in ravdoi:
        held = any(each.ravdos is ravdos for each in trial.ravdoi)
        if trial.points_left > 0 and not held:
            entry = _bought(trial, ravdos, brief)
            if not (offer := judge(trial, entry)).refusal:
                entry.apply(trial, offer.price)
                entries.append(entry)
    return entries


def _bought(build: Build, ravdos: Ravdos, brief: Brief) -> BuyRavdos:
    boons: list[str] = []
    level = ravdos.level or min(build.points_left, build.book.core.level_cap_at_creation)
    for options in boon_options(build.book, ravdos, level):
        boons.append(max(options, key=lambda s: (s in brief.aims, s not in boons, build.gained[s])))
    return BuyRavdos(ravdos=ravdos.slug, level=None if ravdos.level else level, boons=boons or None)


def _gear(build: Build, brief: Brief, items: Sequence[HouseItem]) -> list[TakeGear]:
    """A weapon for each martial skill aimed at, or else one; the best armor; a few other items."""

    def wanted(kind: str) -> list[HouseItem]:
        has = any(item.kind == kind for item in build.gear)
        return [] if has else [item for item in items if item.kind == kind]

    weapons = []
    for aim in brief.aims:
        if all(item.skill != aim for item in build.gear):
            weapons += [item for item in items if item.kind == "weapon" and item.skill == aim][:1]
    taken = [
        *(weapons or wanted("weapon")[:1]),
        *sorted(wanted("armor"), key=lambda armor: armor.rating)[-1:],
        *wanted("item")[:OTHER_ITEMS],
    ]
    return [house_entry(item) for item in taken]
