"""Spending Ravdoi points, and taking starter gear that the character is strong enough for."""

from collections.abc import Iterable

from rules.engine.advice import Brief
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.gear import BuyRavdos, boon_options, house_entry
from rules.iroas.engine.rulebook import STRENGTH, HouseItem, Ravdos

OTHER_ITEMS = 2  # how many items to take that are neither weapon nor armor


def with_ravdoi(draft: IroasDraft, brief: Brief) -> IroasDraft:
    ravdoi = brief.allowed("ravdos", draft.book.ravdoi.values())
    ravdoi = brief.taste.sample(ravdoi, len(ravdoi))
    if brief.aims:
        ravdoi.sort(key=lambda each: not each.boons)  # those with boons first: they help rolls
    for ravdos in ravdoi:
        held = any(each.ravdos is ravdos for each in draft.build.ravdoi)
        if draft.build.points_left > 0 and not held:
            entry = _bought(draft, ravdos, brief)
            if not draft.offer(entry).refusal:
                draft = draft.add(entry)
    return draft


def _bought(draft: IroasDraft, ravdos: Ravdos, brief: Brief) -> BuyRavdos:
    build, boons = draft.build, list[str]()
    level = ravdos.level or min(build.points_left, draft.book.core.level_cap_at_creation)
    for options in boon_options(draft.book, ravdos, level):
        boons.append(max(options, key=lambda s: (s in brief.aims, s not in boons, build.gained[s])))
    return BuyRavdos(ravdos=ravdos.slug, level=None if ravdos.level else level, boons=boons or None)


def with_gear(draft: IroasDraft, brief: Brief) -> IroasDraft:
    build = draft.build
    allowed = brief.allowed("item", draft.book.house_items.values())
    light = (item for item in allowed if item.strength <= build.rating(STRENGTH))
    usable = [item for item in light if not draft.offer(house_entry(item)).refusal]
    brief.taste.shuffle(usable)

    def wanted(kind: str) -> Iterable[HouseItem]:
        has = any(item.kind == kind for item in build.gear)
        return () if has else (item for item in usable if item.kind == kind)

    def merit(weapon: HouseItem) -> tuple[bool, int, int]:
        return weapon.skill in brief.aims, build.rating(weapon.skill or ""), weapon.damage

    items = [
        *sorted(wanted("weapon"), key=merit)[-1:],
        *sorted(wanted("armor"), key=lambda armor: armor.rating)[-1:],
        *list(wanted("item"))[:OTHER_ITEMS],
    ]
    return draft.add_all(map(house_entry, items))
