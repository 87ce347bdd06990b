"""One Iroas roll, as a page's query sets it up."""

from collections.abc import Sequence
from random import Random

from django import forms
from django.http import QueryDict

from characters.builder import Change, Context
from characters.display.dice_page import Chance, Roller, Stepper
from characters.forms import number_field
from characters.iroas.builder import IroasBuilder
from characters.iroas.sheet import RollFigure
from characters.models import Roll as SavedRoll
from rules.engine.explained import Part, Total
from rules.engine.problems import Code, Refusal, find
from rules.iroas.engine import dice
from rules.iroas.engine.dice import Result, Roll
from rules.iroas.engine.sheet import Attack

MOST = 99
MAX_TARGET = 999
BARS = 7
ONE_DIE = Roll(Total.of([Part("To start with", 1)]), Total.of([]))
# The attribute preselected for each group of skills. The book leaves the choice to the GM.
LIKELY = {
    "martial": "dexterity",
    "physical": "dexterity",
    "social": "charisma",
    "mental": "intelligence",
}


class Setup(forms.Form):
    target = number_field(-MAX_TARGET, MAX_TARGET, required=False)
    dice = number_field(-MOST, MOST, label="Extra d6", required=False)
    bonus = number_field(-MOST, MOST, label="Modifier", required=False)


class IroasRoller(Roller[IroasBuilder]):
    def __init__(self, builder: IroasBuilder, query: QueryDict) -> None:
        super().__init__(builder, query)
        self.values = self.read(Setup(query))
        self.target: int | None = self.values["target"]
        self.attack = self._attack()
        book, asked = builder.book, self.asked
        self.skill = find(book.skills, asked["skill"], "skill") if asked.get("skill") else None
        likely = book.attributes.get(LIKELY.get(self.skill.group, "") if self.skill else "")
        self.attribute = likely or next(iter(book.attributes.values()))
        if "attribute" in asked:
            self.attribute = find(book.attributes, asked["attribute"], "attribute")
        own = builder.sheet.roll(self.attribute.slug, self.skill.slug if self.skill else "")
        self.plain = not (builder.origin or self.skill or "attribute" in asked)  # bare dice
        base = self.attack.to_hit if self.attack else ONE_DIE if self.plain else own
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
    def title(self) -> str:
        if self.attack:
            return self.attack.weapon.name
        if self.plain:
            return RollFigure("", "", self.rolled, None).shown
        return self.attribute.name + (f" + {self.skill.name}" if self.skill else "")

    def check(self) -> None:
        self.rolled.check()
        if self.attack:
            self.attack.damage.check()

    def setup(self, refusal: Refusal | None) -> Context:
        terms, attack = self.builder.book.terms, self.attack
        name, term = ("To hit", "to-hit") if attack else ("Your roll", "roll")
        figures = [RollFigure("roll", name, self.rolled, terms.get(term))]
        if attack:
            figures.append(RollFigure("damage", "Damage", attack.damage, terms.get("damage")))
        aim = "Their Parry or Dodge" if attack else "Target number, if any"
        context: Context = {
            "roller": self,
            "figures": figures,
            "target": Stepper("target", aim, self.typed("target", ""), -MAX_TARGET, MAX_TARGET),
            "steppers": (
                Stepper("dice", "Extra d6", self.typed("dice"), -MOST, MOST),
                Stepper("bonus", "Modifier", self.typed("bonus"), -MOST, MOST),
            ),
        }
        return context if refusal else context | self._odds()

    def _odds(self) -> Context:
        spread, attack, target = self.rolled.spread, self.attack, self.target
        middle = round(spread.mean()) if target is None else target
        gap = max(1, round(self.rolled.dice.value**0.5))
        targets = (middle + gap * (n - BARS // 2) for n in range(BARS))
        context: Context = {
            "chart": [Chance(str(n), spread.at_least(n), n == target) for n in targets],
            "chart_title": "A hit on each defense" if attack else "Reaching each number",
            "mean": float(spread.mean()),
        }
        if target is not None:
            context["odds"] = [Chance("Hit" if attack else "Success", spread.at_least(target))]
            mean = dice.mean_damage(self.rolled, attack.damage, target) if attack else None
            if mean is not None:
                context["mean_damage"] = float(mean)
        return context

    def results(self, rolls: Sequence[SavedRoll]) -> Context:
        return {"rolls": [(roll, Result.model_validate(roll.result)) for roll in rolls]}

    def roll(self, random: Random) -> Change:
        damage = self.attack.damage if self.attack else None
        result = dice.throw(self.rolled, damage, self.target, random)
        saved = SavedRoll.of(self.title, result)
        return Change(f"{self.title}. {result.words}", roll=saved)
