"""The odds of a roll, for the API."""

from pydantic import BaseModel, Field

from rules.engine.odds import Chance, DiceQuery, constant, spread
from rules.iroas.engine.dice import D6, MAX_DICE


class RollOdds(BaseModel, defer_build=True):
    success: Chance
    mean: float


class RollQuery(DiceQuery):
    """The chance that some d6 and a bonus meet or beat a target."""

    answer = RollOdds

    dice: int = Field(ge=0, le=MAX_DICE)
    bonus: int = Field(0, ge=-1000, le=1000)
    target: int = Field(ge=-1000, le=1000)

    def chances(self) -> RollOdds:
        totals = spread(D6, self.dice) + constant(self.bonus)
        return RollOdds(success=Chance.of(totals.at_least(self.target)), mean=float(totals.mean()))
