"""One Dark Sun roll, as a page's query sets it up."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from characters.actions.play import performed
from characters.builder import Change, Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.dice import setup
from characters.darksun.display.rows import Dice
from characters.display.dice_page import Roller
from characters.forms import number_field
from characters.models import Roll
from rules.darksun.engine import dice
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP, Foe
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import Result, pip_uses, throw
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.play import dice_costs, encounter
from rules.darksun.engine.rulebook import PowerCell
from rules.darksun.engine.sheet.pools import Modifier
from rules.darksun.facts import quality_facts
from rules.engine.problems import Refusal, find
from rules.engine.wording import Fact

# The query keys that say what is rolled.
SUBJECT = ("skill", "attack", "thrown", "power", "spell", "foe", "label")


class Setup(forms.Form):
    difficulty = number_field(0, len(dice.DIFFICULTIES) - 1, required=False)
    group = number_field(1, MAX_GROUP, label="Minions", required=False)
    label = forms.CharField(max_length=200, required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        for what, label in setup.ADJUSTABLE.items():
            if f"add-{what}" in query:
                self.fields[f"add-{what}"] = number_field(
                    -setup.MOST_ADDED, setup.MOST_ADDED, label=label, required=False
                )
        for key in query:
            if key.startswith("with-"):
                self.fields[key] = number_field(
                    0, setup.MOST_REPEATS, label="Times", required=False
                )


class DarkSunRoller(Roller[DarkSunBuilder]):
    def __init__(self, builder: DarkSunBuilder, query: QueryDict) -> None:
        super().__init__(builder, query)
        self.values = self.read(Setup(query))
        self.used_up = encounter.used_up(builder.sheet, builder.state.used)
        self.casting: Casting | None = None
        self.foe: Foe | None = None
        check = self._subject()
        own = ((what, self.values.get(f"add-{what}")) for what in setup.ADJUSTABLE)
        adjustments = [Modifier("Your changes", what, n) for what, n in own if n]
        check = replace(check, switched_on=query.getlist("on"), adjustments=adjustments)
        check = check if self.foe else replace(check, used_up=self.used_up)
        if self.values["difficulty"] is not None and not (self.casting or check.power):
            check = check.at(self.values["difficulty"])
        self.rolled = check

    def _subject(self) -> Check:
        query, book, sheet = self.asked, self.builder.book, self.builder.sheet
        if "foe" in query:
            adversary = find(book.adversaries, query["foe"], "adversary")
            self.foe = Foe(book, adversary, self.values["group"] or 1, self.values["label"])
            if "attack" in query:
                return self.foe.attack_check(query["attack"])
            return self.foe.skill_check(query.get("skill", ""))
        if "spell" in query:
            added = [
                key.removeprefix("with-")
                for key, times in sorted(self.values.items())
                if key.startswith("with-")
                for _ in range(times or 0)
            ]
            spell = find(book.spells, query["spell"], "spell")
            self.casting = Casting(sheet, spell, added, self.query.getlist("on"), self.used_up)
            return self.casting.check
        if "power" in query:
            return checks.power_check(sheet, query["power"])
        if "attack" in query:
            return checks.attack_check(sheet, query["attack"], "thrown" in query)
        if "skill" in query:
            return checks.skill_check(sheet, query["skill"])
        return checks.free_check(book)

    @property
    def title(self) -> str:
        return self.rolled.name

    @property
    def pays(self) -> bool:
        """Whether the roll's strain and uses are saved: not for a foe or a read-only sheet."""
        return self.builder.editable and not self.foe

    @property
    def cost(self) -> str:
        strain = dice_costs.strain_of(self.rolled, self.casting)
        return f"{strain} strain" if strain and self.pays else ""

    def check(self) -> None:
        self.rolled.check()

    def setup(self, refusal: Refusal | None) -> Context:
        context = setup.of_check(self.builder, self.rolled, self.typed, self.casting)
        context["subject"] = [(key, self.query[key]) for key in SUBJECT if key in self.query]
        if self.casting:
            favourite = dice_costs.as_favourite(self.rolled, self.casting)
            context |= setup.of_casting(self.casting, favourite in self.builder.state.favourites)
        if self.foe:
            context |= setup.of_foe(self.foe)
        return context

    def results(self, rolls: Sequence[Roll]) -> Context:
        shown = [(roll, _shown(self.builder, Result.model_validate(roll.result))) for roll in rolls]
        if not shown:
            return {}
        result, sheet = shown[0][1].result, self.builder.sheet
        unspent = bool(self.builder.editable and result.pips and not result.spent)
        uses = [
            Use(cell, times, max(0, cell.pips - result.count("light")))
            for cell, times in pip_uses(sheet, result.power)
            if cell.pips <= len(result.pips)
        ]
        prices = result.pip_prices(sheet)
        return {"rolls": shown, "unspent": unspent, "affordable": uses, "pip_prices": prices}

    def roll(self, random: Random) -> Change:
        result = throw(self.rolled, random, self.casting)
        if not self.pays:
            return Change(f"{self.title}. {result.words}", roll=Roll.of(self.title, result))
        paying = dice_costs.PayForRoll(self.rolled, self.casting, result)
        return performed(self.builder, paying, Roll(title=self.title))


class Shown(NamedTuple):
    result: Result
    net: tuple[Dice, ...]
    added: tuple[Dice, ...]
    qualities: tuple[Fact, ...]


class Use(NamedTuple):
    cell: PowerCell
    times: int
    dark: int  # how many dark pips the upgrade needs, once the light pips are used


def _shown(builder: DarkSunBuilder, result: Result) -> Shown:
    held = dict(result.strike.qualities) if result.strike and result.succeeded else {}
    known = {slug: rating for slug, rating in held.items() if slug in builder.book.qualities}
    return Shown(
        result,
        tuple(Dice(*each) for each in result.net),
        tuple(Dice(symbol, result.added.count(symbol)) for symbol in dict.fromkeys(result.added)),
        quality_facts(builder.book, known),
    )
