"""A forecast, asked for in JSON: `athas forecast`."""

from random import Random
from typing import Annotated, Any

from pydantic import Field, StrictInt

from rules.darksun.engine.asking.shapes import OpenFile, adversary_of, hero_of, read
from rules.darksun.engine.combat.fighters import Enemy
from rules.darksun.engine.combat.forecast import MAX_CHARACTERS, forecast
from rules.darksun.engine.dice.adversaries import MAX_GROUP
from rules.darksun.engine.play.fights import Combatant
from rules.darksun.engine.play.stat_blocks import Shape
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.entries import NUMBER, Whole
from rules.engine.fights import MAX_FOES
from rules.engine.problems import Code, Refusal

MAX_WORK = 500_000  # runs times fighters
DIGITS = 4


class Foes(Shape):
    foe: Any
    number: Annotated[StrictInt, Field(ge=1, le=MAX_GROUP), NUMBER] = 1


class Request(Shape):
    characters: Annotated[list[Any], Field(min_length=1, max_length=MAX_CHARACTERS)]
    foes: Annotated[list[Foes], Field(min_length=1, max_length=MAX_FOES)]
    runs: Annotated[StrictInt, Field(ge=1), NUMBER] = 2000
    seed: Whole = 0


def answer(book: Rulebook, data: dict[str, Any], open_file: OpenFile) -> dict[str, Any]:
    asked: Request = read(Request, data)
    foes = []
    for place, each in enumerate(asked.foes):
        adversary = adversary_of(book, each.foe, "foes", str(place), "foe")
        separate = 1 if adversary.tier == "minion" else each.number
        foes += [Enemy("", book, Combatant.of(adversary, each.number), adversary)] * separate
    if len(foes) > MAX_FOES:
        message = f"That is {len(foes)} foes or groups, and the limit is {MAX_FOES}."
        raise Refusal(Code.OVER_LIMIT, message)
    fighters = len(foes) + len(asked.characters)
    if asked.runs * fighters > MAX_WORK:
        message = f"With {fighters} fighters, 'runs' can be {MAX_WORK // fighters:,} at most."
        raise Refusal(Code.OVER_LIMIT, message)
    heroes = [
        hero_of(f"character at {place}", *open_file(each))
        for place, each in enumerate(asked.characters)
    ]
    found = forecast(heroes, foes, asked.runs, Random(asked.seed))
    return {
        "party_wins": round(found.party_wins, DIGITS),
        "rounds": round(found.rounds, DIGITS),
        "down": [round(each, DIGITS) for each in found.down],
    }
