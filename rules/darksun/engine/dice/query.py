"""The odds of a pool, for the API."""

from collections import Counter
from typing import Annotated

from pydantic import BaseModel, Field

from rules.darksun.engine import dice
from rules.engine.odds import Chance, DiceQuery

Count = Annotated[int, Field(ge=0, le=dice.MAX_DICE)]


class PoolOdds(BaseModel, defer_build=True):
    success: Chance
    advantage: Chance
    triumph: Chance
    despair: Chance


class PoolQuery(DiceQuery):
    """The chance of at least one of each symbol, after cancelling. A pool is 1 to 40 dice."""

    answer = PoolOdds

    ability: Count = 0
    proficiency: Count = 0
    boost: Count = 0
    difficulty: Count = 0
    challenge: Count = 0
    setback: Count = 0

    def chances(self) -> PoolOdds:
        odds = dice.odds(Counter(self.model_dump()))
        return PoolOdds(**{name: Chance.of(each) for name, each in odds._asdict().items()})
