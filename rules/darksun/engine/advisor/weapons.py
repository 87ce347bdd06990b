"""Which weapons a character can use, and how well each suits them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.dice import at_average
from rules.darksun.engine.play.state import State
from rules.darksun.engine.rulebook import Item, Weapon
from rules.darksun.engine.sheet import Sheet
from rules.engine.advice import Brief

WEAPON_SHARE = 2 / 3  # prefer a weapon that costs at most this share of the money


class Choice(NamedTuple):
    item: Weapon
    fits_hands: bool  # it can be wielded beside whatever the player holds already
    trained: bool


def is_main(weapon: Weapon) -> bool:
    """Whether it is neither a shield nor lost when thrown."""
    return not {"thrown", "shield"} & set(weapon.tags)


def usable(sheet: Sheet) -> list[Weapon]:
    """The weapons owned, other than shields, whose minimums the character meets."""
    return [
        held.item
        for held in sheet.build.possessions.values()
        if isinstance(held.item, Weapon)
        and "shield" not in held.item.tags
        and not sheet.own_attacks[held.id].shortfalls
    ]


def with_items(build: Build, items: Iterable[Item]) -> Build:
    """A copy that has the items for nothing, to try them out."""
    trial = build.copy()
    for item in items:
        trial.possess(trial.next_possession(_trial_id(item), item, 1))
    return trial


def ranked(
    build: Build, brief: Brief, for_sale: Iterable[Item], taste: Random | None = None
) -> list[Choice]:
    """The affordable weapons that the character can use, best first. `taste` varies the order."""
    weapons = [
        item
        for item in for_sale
        if isinstance(item, Weapon) and "shield" not in item.tags and item.price_bits <= build.bits
    ]
    trial = with_items(build, weapons)
    sheet = Sheet(trial, (brief.state or State()).equipped)
    sheet.overload = 0  # they will not all be carried
    merits = {}
    for item in weapons:
        attack = sheet.own_attacks[_trial_id(item)]
        if attack.shortfalls:
            continue
        fits_hands = not sheet.loadout.refusal(trial.possessions[attack.id])
        choice = Choice(item, fits_hands, trained=attack.pool.rank > 0)
        # A hit counts for more than its damage, and so does a skill that the player chose.
        power = float(at_average(attack.pool)) ** 2 * attack.damage.value * (1 + attack.pool.rank)
        merits[choice] = (
            fits_hands,
            is_main(item),
            item.skill in brief.aims,
            choice.trained,
            item.price_bits <= build.bits * WEAPON_SHARE,
            power * taste.uniform(0.7, 1.3) if taste else power,
            -item.price_bits,
        )
    return sorted(merits, key=merits.__getitem__, reverse=True)


def _trial_id(item: Item) -> str:
    return f"trial {item.slug}"
