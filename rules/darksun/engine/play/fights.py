"""What Dark Sun adds to a fight: an adversary's wounds, and initiative in narrative dice."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules.darksun.engine import effects as fx
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import Result, throw
from rules.darksun.engine.play.stat_blocks import StatBlock
from rules.darksun.engine.play.state import HeldInjury
from rules.darksun.engine.rulebook import Adversary, Rulebook
from rules.darksun.engine.sheet.active import Active
from rules.darksun.engine.sheet.lasting import Lasting
from rules.darksun.engine.sheet.pools import on_checks
from rules.engine import fights


def minions_standing(number: int, wounds: int, threshold: int) -> int:
    """One falls each time the wounds pass another threshold's worth. A rival is a group of 1."""
    return max(0, number - max(0, wounds - 1) // max(1, threshold))


class Combatant(fights.Combatant):
    """One adversary, or one group of minions."""

    adversary: str  # its slug; empty for a GM's own foe, which brings its `block`
    block: StatBlock | None = None
    number: int = 1
    wounds: int = 0
    strain: int = 0
    injuries: list[HeldInjury] = []
    conditions: list[str] = []
    lasting: list[Lasting] = []
    ranges: dict[str, fx.Range] = {}  # by character, the band of the last attack between them

    @classmethod
    def of(cls, adversary: Adversary, number: int) -> "Combatant":
        number = number if adversary.tier == "minion" else 1
        return cls(adversary=adversary.slug, label=adversary.name, number=number)

    def standing(self, adversary: Adversary) -> int:
        if adversary.strain and self.strain > adversary.strain:
            return 0
        return minions_standing(self.number, self.wounds, adversary.wounds)


class Slot(fights.Slot):
    success: int
    advantage: int

    @property
    def rolled(self) -> tuple[int, ...]:
        return self.success, self.advantage


class Fight(fights.Fight[Combatant, Slot]):
    shares_slots = True


def initiative_skills(book: Rulebook, actives: Sequence[Active]) -> list[str]:
    more = (s for a in actives if isinstance(a.effect, fx.InitiativeWith) for s in a.skills)
    return list(dict.fromkeys([*book.core.initiative_skills, *more]))


def roll_initiative(check: Check, actives: Sequence[Active], random: Random) -> Result:
    """A skill check with no difficulty, and with all that applies to initiative switched on."""
    check = check.plus(on_checks(actives, "initiative"))
    on = [each.key for each in check.situational if each.for_initiative]
    result = throw(replace(check, switched_on=on).at(0), random)
    if not result.pips:
        return result
    added = (*result.added, *["success"] * result.count("light"))
    return result.model_copy(update={"added": added, "spent": "Light pips are successes."})
