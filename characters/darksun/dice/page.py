"""One Dark Sun roll, as a page's query sets it up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from django import forms
from django.http import QueryDict

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.dice import aim, setup
from characters.darksun.display.rows import Dice
from characters.display.prose import drawn
from characters.forms import Unseen, form_with, number_field
from characters.models import Roll
from characters.parties.fights.roller import StagedRoller
from characters.parties.fights.stage import Moment, Stage
from rules.darksun.engine import dice
from rules.darksun.engine.combat import aiming
from rules.darksun.engine.combat.fighters import Enemy, Fighter, Hero
from rules.darksun.engine.combat.scene import DESTINY, Scene
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP, Foe
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.pips import Prices
from rules.darksun.engine.dice.results import Result, entered, pip_uses, throw
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.effects import Range
from rules.darksun.engine.play import dice_costs, encounter
from rules.darksun.engine.rulebook import RANGES, PowerCell
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.sheet.pools import Modifier
from rules.darksun.facts import quality_facts
from rules.engine.problems import Code, Refusal, find
from rules.engine.wording import Fact

# The query keys that say what is rolled.
SUBJECT = ("skill", "attack", "thrown", "power", "spell", "foe", "label")
TIMES = number_field(0, setup.MOST_REPEATS, label="Times", required=False)


class Setup(Unseen):
    difficulty = number_field(0, len(dice.DIFFICULTIES) - 1, required=False)
    group = number_field(1, MAX_GROUP, label="Minions", required=False)
    label = forms.CharField(max_length=200, required=False)
    range = forms.ChoiceField(choices=[(band, band) for band in RANGES], required=False)

    @classmethod
    def of(cls, query: QueryDict) -> Self:
        form, most = cls(query), setup.MOST_ADDED
        for what, label in setup.ADJUSTABLE.items():
            if f"add-{what}" in query:
                form.fields[f"add-{what}"] = number_field(-most, most, label=label, required=False)
        for key in query:
            if key.startswith("with-"):
                form.fields[key] = TIMES
        return form


class Use(NamedTuple):
    cell: PowerCell
    times: int
    dark: int  # how many dark pips the upgrade needs, once the light pips are used


class Unspent(NamedTuple):
    """What a roll's pips can buy."""

    uses: list[Use]
    prices: Prices
    buys_success: bool


def _pips_to_spend(sheet: Sheet, result: Result) -> Unspent:
    uses = [
        Use(cell, times, max(0, cell.pips - result.count("light")))
        for cell, times in pip_uses(sheet, result.power)
        if cell.pips <= len(result.pips)
    ]
    prices = result.pip_prices(sheet)
    return Unspent(uses, prices, prices.buy_a_success(result.pips))


class DarkSunRoller(StagedRoller[DarkSunBuilder]):
    scene: Scene
    by: Fighter | None
    real_dice_help = "Count what the dice show, before anything cancels."

    def __init__(
        self, builder: DarkSunBuilder, query: QueryDict, stage: Stage | None = None
    ) -> None:
        super().__init__(builder, query, stage)
        self.values = self.read(Setup.of(query))
        self.used_up = encounter.used_up(builder.sheet, builder.state.used)
        self.casting: Casting | None = None
        self.foe: Foe | None = None
        check = self._subject()
        own = ((what, self.values.get(f"add-{what}")) for what in setup.ADJUSTABLE)
        adjustments = [Modifier("Your changes", what, n) for what, n in own if n]
        check = replace(check, switched_on=query.getlist("on"), adjustments=adjustments)
        check = check if self.foe else replace(check, used_up=self.used_up)
        self.unaimed = check
        self.band: Range | None = None
        if self.values["difficulty"] is not None and not (self.casting or check.power):
            check = check.at(self.values["difficulty"])
        check = aiming.in_circumstances(self._aimed(check), self.target, query.getlist("chip"))
        if self.by:
            check = self.scene.with_passed(check, self.by)
        if self.by and self.asked.get("destiny") and not check.power:
            check = check.plus([DESTINY])
        self.rolled = check

    def _subject(self) -> Check:
        query, book, sheet = self.asked, self.builder.book, self.builder.sheet
        if isinstance(self.by, Enemy):
            self.foe = self.by.sheet
        elif "foe" in query:  # an animal, or a stat block: no one in the scene
            adversary = find(book.adversaries, query["foe"], "adversary")
            self.foe = Foe(book, adversary, self.values["group"] or 1, self.values["label"])
            self.by = None
        if self.foe:
            if "attack" in query:
                return self.foe.attack_check(query["attack"], "thrown" in query)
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

    @cached_property
    def targets(self) -> Sequence[Fighter]:
        if self.by is None:
            return ()
        return aiming.targets(self.scene, self.by, self.unaimed, self.casting)

    @property
    def usual_target(self) -> Fighter | None:
        """For an attack, the foe that was last fought, or else the first."""
        if not (self.by and self.unaimed.attack and self.targets):
            return None
        fought = (e for e in self.targets if isinstance(e, Enemy) and self.by.id in e.state.ranges)
        return next(fought, self.targets[0])

    def _aimed(self, check: Check) -> Check:
        target = self.target
        if self.by is None or target is None:
            return check
        if check.attack:
            self.band = self.values["range"] or self.scene.band(check, self.by, target)
            return aiming.attacking(check, target, self.band)
        if self.casting:
            return check
        if check.pool.skill.slug == aiming.MEDICINE:
            return aiming.treating(check, target, self.asked.get("injury", ""))
        return aiming.opposed(check, target, self.asked.get("versus", ""))

    @property
    def title(self) -> str:
        return self.rolled.name

    @property
    def cost(self) -> str:
        strain = dice_costs.strain_of(self.rolled, self.casting)
        return f"{strain} strain" if strain and isinstance(self.by, Hero) else ""

    def check(self) -> None:
        self.rolled.check()
        if self.by and self.rolled.destiny and not self.scene.has_destiny(self.by):
            message = "That takes a Destiny Point, and there is none to spend."
            raise Refusal(Code.CANNOT_AFFORD, message, "No Destiny Point")

    def setup(self, refusal: Refusal | None) -> Context:
        context = setup.of_check(self.builder, self.rolled, self.typed, self.casting)
        context["subject"] = [(key, self.query[key]) for key in SUBJECT if key in self.query]
        chosen, skill = self.query.getlist("chip"), self.rolled.pool.skill
        often = (
            self.rolled.attack or self.casting or skill.opposed_by or skill.slug == aiming.MEDICINE
        )
        context["seldom_aimed"] = bool(self.targets) and not (often or self.target)
        context["chips"] = aim.chips(self.rolled, self.target, chosen)
        if self.by and not self.rolled.power:
            context["destiny"] = aim.destiny(self.scene, self.by, bool(self.asked.get("destiny")))
        if self.target and "chart" in context and not (self.casting and not self.band):
            context |= aim.chart(self.rolled, self.band)
        if self.target and not (self.band or self.casting):
            context |= aim.opposition(self.rolled, self.target, self.asked.get("versus", ""))
        if self.casting:
            favourite = dice_costs.as_favourite(self.rolled, self.casting)
            context |= setup.of_casting(self.casting, favourite in self.builder.state.favourites)
        if self.foe:
            context |= setup.of_foe(self.foe, can_grow=self.by is None)
        return context

    def results(self, rolls: Sequence[Roll]) -> Context:
        shown = [(roll, _shown(self.builder, Result.model_validate(roll.result))) for roll in rolls]
        if not shown:
            return {}
        result, sheet = shown[0][1].result, self.builder.sheet
        own = self.builder.editable and rolls[0].character_id == self.builder.character.pk
        unspent = own and result.pips and not result.spent and not rolls[0].is_applied
        pips = _pips_to_spend(sheet, result) if unspent else None
        return {"rolls": shown, "unspent": pips, "aftermath": self.aftermath(rolls[0])}

    def real_dice(self) -> type[forms.Form]:
        hand = self.rolled.hand
        shown = {
            symbol for die in dice.FACES if hand[die] for face in dice.FACES[die] for symbol in face
        }
        return form_with(
            **{
                name: number_field(
                    0, 2 * dice.MAX_DICE, label=drawn(f"[{name}] {name.title()}"), required=False
                )
                for name in dice.SYMBOLS
                if name in shown
            }
        )

    def result(self, random: Random, real: dict[str, int] | None = None) -> Result:
        if real is None:
            return throw(self.rolled, random, self.casting)
        return entered(self.rolled, {name: n for name, n in real.items() if n}, self.casting)

    def paid(self, result: Result) -> Moment:
        moment = super().paid(result)
        if isinstance(self.by, Hero):
            played = self.by.does(dice_costs.PayForRoll(self.rolled, self.casting, result))
            moment = Moment(played.words, undo=played.undo, warns=played.warns)
        if self.by:
            self.scene.rolled(self.rolled, self.by, self.target, self.band)
        return moment


class Shown(NamedTuple):
    result: Result
    net: tuple[Dice, ...]
    added: tuple[Dice, ...]
    qualities: tuple[Fact, ...]


def _shown(builder: DarkSunBuilder, result: Result) -> Shown:
    held = dict(result.strike.qualities) if result.strike and result.succeeded else {}
    return Shown(
        result,
        tuple(Dice(*each) for each in result.net),
        tuple(Dice(symbol, result.added.count(symbol)) for symbol in dict.fromkeys(result.added)),
        quality_facts(builder.book, held),
    )
