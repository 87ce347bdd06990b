"""The part of the dice page that concerns a target: range, circumstances and opposition."""

from collections.abc import Collection
from typing import NamedTuple

from characters.builder import Context
from characters.darksun.display.rows import Dice
from characters.display.dice_page import Chance
from rules.darksun.engine import dice
from rules.darksun.engine.combat import aiming
from rules.darksun.engine.combat.fighters import Fighter, Hero
from rules.darksun.engine.combat.scene import DESTINY_OF, Scene
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.effects import Range

COMMON = ("aim", "aim-twice", "assisted", "prone", "cover")  # the other chips are folded away


class Chip(NamedTuple):
    name: str  # in the query
    value: str
    text: str
    dice: tuple[Dice, ...]
    on: bool
    common: bool = True


def chips(check: Check, target: Fighter | None, chosen: Collection[str]) -> list[Chip]:
    offered = aiming.circumstances(check.attack, target) if check.attack else {}
    return [
        Chip(
            "chip",
            slug,
            each.source,
            (Dice(each.what, each.amount),),
            slug in chosen,
            slug in COMMON,
        )
        for slug, each in offered.items()
    ]


def destiny(scene: Scene, by: Fighter, on: bool) -> Chip | None:
    if not (on or scene.has_destiny(by)):
        return None
    points = scene.party.destiny
    left = f" ({points.of(DESTINY_OF[by.side])})" if points else ""
    return Chip("destiny", "1", f"Destiny Point{left}", (Dice("upgrade-ability", 1),), on)


def chart(check: Check, band: Range | None) -> Context:
    """A target sets the difficulty, so only an attack's range is left to pick."""
    bands = aiming.bands(check) if band else ()
    bars = [
        Chance(
            each.title(),
            dice.chance(check.at(aiming.difficulty_at(check, each)).hand, "success"),
            each == band,
            each,
        )
        for each in bands
    ]
    shown = bars if len(bars) > 1 or band not in bands else []
    return {"chart": shown, "chart_title": "A hit at each range", "chart_name": "range"}


def opposition(check: Check, target: Fighter, versus: str) -> Context:
    """What a check that is no attack can be for: one of the target's skills, or their injuries."""
    if check.pool.skill.slug == aiming.MEDICINE and isinstance(target, Hero):
        injuries = {id_: name for id_, (name, _) in aiming.treatable(target).items()}
        choices = {"": "Wounds", **injuries} if injuries else {}
        return {"against": ("injury", "Treat", choices, check.treats)}
    skills = {slug: target.book.skills[slug].name for slug in aiming.opposing_skills(check, target)}
    return {"against": ("versus", "Against their", skills, versus)}
