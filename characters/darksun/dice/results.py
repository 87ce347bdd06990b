"""The dice page after the roll: recent results, and the pips that are left to spend."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.display.rows import Dice
from characters.models import Roll
from rules.darksun.engine.dice.results import Result, pip_uses
from rules.darksun.engine.rulebook import PowerCell
from rules.darksun.facts import quality_facts
from rules.engine.wording import Fact


class Shown(NamedTuple):
    result: Result
    net: tuple[Dice, ...]
    added: tuple[Dice, ...]
    qualities: tuple[Fact, ...]


class Use(NamedTuple):
    cell: PowerCell
    times: int
    dark: int  # the pips of it that light ones do not cover


def context(builder: DarkSunBuilder, rolls: Sequence[Roll]) -> Context:
    shown = [(roll, _shown(builder, Result.model_validate(roll.result))) for roll in rolls]
    if not shown:
        return {}
    result = shown[0][1].result
    unspent = bool(builder.editable and result.pips and not result.spent)
    uses = [
        Use(cell, times, max(0, cell.pips - result.count("light")))
        for cell, times in pip_uses(builder.sheet, result.power)
        if cell.pips <= len(result.pips)
    ]
    prices = result.pip_prices(builder.sheet)
    return {"rolls": shown, "unspent": unspent, "affordable": uses, "pip_prices": prices}


def _shown(builder: DarkSunBuilder, result: Result) -> Shown:
    held = dict(result.strike.qualities) if result.strike and result.succeeded else {}
    known = {slug: rating for slug, rating in held.items() if slug in builder.book.qualities}
    return Shown(
        result,
        tuple(Dice(*each) for each in result.net),
        tuple(Dice(symbol, result.added.count(symbol)) for symbol in dict.fromkeys(result.added)),
        quality_facts(builder.book, known),
    )
