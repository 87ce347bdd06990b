"""A party's house rules in Iroas, where a GM can only bar things."""

from collections import Counter
from collections.abc import Mapping

from rules.engine.catalog import Named
from rules.engine.house_rules import HouseRules
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.rulebook import Rulebook


def barrable(book: Rulebook) -> dict[str, Mapping[str, Named]]:
    nations = next(iter(book.options_at.values()))
    return {
        "Nations": {f"option:{slug}": each for slug, each in nations.items()},
        "Ravdoi": {f"ravdos:{slug}": each for slug, each in book.ravdoi.items()},
        "Starter gear": {f"item:{slug}": each for slug, each in book.house_items.items()},
    }


def content(draft: IroasDraft) -> Counter[str]:
    build = draft.build
    had = Counter(f"option:{chapter.option.slug}" for chapter in build.lifepath.values())
    had.update(f"ravdos:{each.ravdos.slug}" for each in build.ravdoi)
    had.update(f"item:{each.house}" for each in build.gear if each.house)
    return had


def housed(draft: IroasDraft, rules: HouseRules) -> IroasDraft:
    return draft
