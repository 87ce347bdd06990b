"""One Iroas roll, as a page's query sets it up."""

from collections.abc import Sequence
from random import Random

from django import forms
from django.http import QueryDict

from characters.builder import Context
from characters.display.dice_page import Chance, Stepper
from characters.forms import Unseen, form_with, number_field
from characters.iroas.builder import IroasBuilder
from characters.iroas.sheet import RollFigure
from characters.models import Roll as SavedRoll
from characters.parties.fights.roller import StagedRoller
from characters.parties.fights.stage import Stage
from rules.engine.explained import Part, Total
from rules.engine.problems import Code, Refusal, find
from rules.engine.scenes import Fighter
from rules.iroas.engine import dice
from rules.iroas.engine.dice import Result, Roll
from rules.iroas.engine.fights import Enemy
from rules.iroas.engine.sheet import Attack

MOST = 99
MAX_TARGET = 999
BARS = 7
DEFENSES = {"parry": "Parry", "dodge": "Dodge"}
KINDS = {"lethal": "Lethal", "bruising": "Bruising"}
ONE_DIE = Roll(Total.of([Part("To start with", 1)]), Total.of([]))
# The attribute preselected for each group of skills. The book leaves the choice to the GM.
LIKELY = {
    "martial": "dexterity",
    "physical": "dexterity",
    "social": "charisma",
    "mental": "intelligence",
}


class Setup(Unseen):
    target = number_field(-MAX_TARGET, MAX_TARGET, required=False)
    dice = number_field(-MOST, MOST, label="Extra d6", required=False)
    bonus = number_field(-MOST, MOST, label="Modifier", required=False)
    defense = forms.ChoiceField(choices=list(DEFENSES.items()), required=False)
    kind = forms.ChoiceField(choices=list(KINDS.items()), required=False)


def _sum_of(roll: Roll, name: str) -> forms.IntegerField:
    label = f"{name}: {roll.dice.value}d6"
    return number_field(roll.sums[0], roll.sums[-1], label=label)


class IroasRoller(StagedRoller[IroasBuilder]):
    real_dice_help = "Add up the dice alone: your bonus is added for you."

    def __init__(self, builder: IroasBuilder, query: QueryDict, stage: Stage | None = None) -> None:
        super().__init__(builder, query, stage)
        self.values = self.read(Setup(query))
        self.attack = self._attack()
        self.foe = self.by if isinstance(self.by, Enemy) else None
        striker = self.foe or self.attack
        self.damage = striker.damage if striker else None
        self.defense = ""
        self.number: int | None = self.values["target"]  # to reach
        if self.target:
            # A weapon that cannot parry is shot or thrown, and is dodged.
            in_melee = bool(self.foe or (self.attack and self.attack.parry))
            self.defense = self.values["defense"] or self.target.best_defense(in_melee)
            self.number = self.target.defenses[self.defense]
        book, asked = builder.book, self.asked
        self.skill = find(book.skills, asked["skill"], "skill") if asked.get("skill") else None
        likely = book.attributes.get(LIKELY.get(self.skill.group, "") if self.skill else "")
        self.attribute = likely or next(iter(book.attributes.values()))
        if "attribute" in asked:
            self.attribute = find(book.attributes, asked["attribute"], "attribute")
        own = builder.sheet.roll(self.attribute.slug, self.skill.slug if self.skill else "")
        self.plain = not (builder.origin or self.skill or "attribute" in asked)  # bare dice
        base = striker.to_hit if striker else ONE_DIE if self.plain else own
        self.rolled = Roll(self._changed(base.dice, "dice"), self._changed(base.bonus, "bonus"))

    def _attack(self) -> Attack | None:
        wanted = self.asked.get("weapon") or self.asked.get("attack")
        if not wanted:
            return None
        for place, attack in enumerate(self.builder.sheet.attacks):
            if wanted in (attack.id, str(place)):  # a bookmark from 0.1.0 holds an index
                return attack
        raise Refusal(Code.UNKNOWN, "You do not have that weapon.")

    def _changed(self, total: Total, key: str) -> Total:
        return Total.of([*total.parts, Part("Your changes", self.values[key] or 0)])

    @property
    def targets(self) -> Sequence[Fighter]:
        return self.scene.opponents(self.by) if self.by and self.damage else ()

    @property
    def usual_target(self) -> Fighter | None:
        return next(iter(self.targets), None)

    @property
    def title(self) -> str:
        if self.foe:
            return f"{self.foe.name}: Attack"
        if self.attack:
            return self.attack.weapon.name
        if self.plain:
            return RollFigure("", "", self.rolled, None).shown
        return self.attribute.name + (f" + {self.skill.name}" if self.skill else "")

    def check(self) -> None:
        self.rolled.check()
        if self.damage:
            self.damage.check()

    def setup(self, refusal: Refusal | None) -> Context:
        terms, damage = self.builder.book.terms, self.damage
        name, term = ("To hit", "to-hit") if damage else ("Your roll", "roll")
        figures = [RollFigure("roll", name, self.rolled, terms.get(term))]
        if damage:
            figures.append(RollFigure("damage", "Damage", damage, terms.get("damage")))
        aim = "Their Parry or Dodge" if damage else "Target number, if any"
        context: Context = {
            "roller": self,
            "figures": figures,
            "choices": self._choices() if self.target else (),
            "target": Stepper("target", aim, self.typed("target", ""), -MAX_TARGET, MAX_TARGET),
            "steppers": (
                Stepper("dice", "Extra d6", self.typed("dice"), -MOST, MOST),
                Stepper("bonus", "Modifier", self.typed("bonus"), -MOST, MOST),
            ),
        }
        return context if refusal else context | self._odds()

    def _choices(self) -> list[tuple[str, str, dict[str, str], str]]:
        kind = self.values["kind"] or "lethal"
        return [
            ("defense", "Against their", DEFENSES, self.defense),
            ("kind", "Damage", KINDS, kind),
        ]

    def _odds(self) -> Context:
        spread, damage, target = self.rolled.spread, self.damage, self.number
        middle = round(spread.mean()) if target is None else target
        gap = max(1, round(self.rolled.dice.value**0.5))
        targets = (middle + gap * (n - BARS // 2) for n in range(BARS))
        context: Context = {
            "chart": [Chance(str(n), spread.at_least(n), n == target) for n in targets],
            "chart_title": "A hit on each defense" if damage else "Reaching each number",
            "mean": float(spread.mean()),
        }
        if target is not None:
            context["odds"] = [Chance("Hit" if damage else "Success", spread.at_least(target))]
            mean = dice.mean_damage(self.rolled, damage, target) if damage else None
            if mean is not None:
                context["mean_damage"] = float(mean)
        if isinstance(self.target, Enemy):
            context["chart"] = ()  # its middle bar would be the foe's own number
        return context

    def results(self, rolls: Sequence[SavedRoll]) -> Context:
        shown = [(roll, Result.model_validate(roll.result)) for roll in rolls]
        return {"rolls": shown, "aftermath": self.aftermath(rolls[0]) if rolls else None}

    def real_dice(self) -> type[forms.Form]:
        fields = {"rolled": _sum_of(self.rolled, "To hit" if self.damage else "Your roll")}
        if self.damage:  # even for a miss, or asking would give a foe's defense away
            fields["hurt"] = _sum_of(self.damage, "Damage")
        return form_with(**fields)

    def result(self, random: Random, real: dict[str, int] | None = None) -> Result:
        if real is None:
            result = dice.throw(self.rolled, self.damage, self.number, random)
        else:
            sums = real["rolled"], real.get("hurt", 0)
            result = dice.entered(self.rolled, self.damage, self.number, *sums)
        more = {"kind": self.values["kind"] or "lethal", "hidden": isinstance(self.target, Enemy)}
        return result.model_copy(update=more)
