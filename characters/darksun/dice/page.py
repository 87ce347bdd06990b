"""One Dark Sun roll, as a page's query sets it up."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from characters.darksun.actions.harm import suffered
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.dice import results, setup
from characters.display.dice_page import Roller
from characters.games import Change, Context
from characters.models import Roll
from rules.darksun.engine import dice
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP, Foe
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import throw
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.play import encounter
from rules.darksun.engine.sheet.pools import Modifier
from rules.engine.problems import Refusal, find, listed

# The keys that say what is rolled.
SUBJECT = ("skill", "attack", "thrown", "power", "spell", "foe", "label")


class Setup(forms.Form):
    difficulty = forms.IntegerField(
        min_value=0, max_value=len(dice.DIFFICULTIES) - 1, required=False
    )
    group = forms.IntegerField(label="Minions", min_value=1, max_value=MAX_GROUP, required=False)
    label = forms.CharField(max_length=200, required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        for what, label in setup.ADJUSTABLE.items():
            self.fields[f"add-{what}"] = forms.IntegerField(
                label=label, min_value=-setup.MOST_ADDED, max_value=setup.MOST_ADDED, required=False
            )
        for key in query:
            if key.startswith("with-"):
                self.fields[key] = forms.IntegerField(
                    label="Times", min_value=0, max_value=setup.MOST_REPEATS, required=False
                )


class DarkSunRoller(Roller[DarkSunBuilder]):
    def __init__(self, builder: DarkSunBuilder, query: QueryDict) -> None:
        super().__init__(builder, query)
        self.values = self.read(Setup(query))
        self.used_up = encounter.used_up(builder.sheet, builder.play.get("used", {}))
        self.casting: Casting | None = None
        self.foe: Foe | None = None
        check = self._subject()
        own = ((what, self.values[f"add-{what}"]) for what in setup.ADJUSTABLE)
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
    def favourite(self) -> dict[str, Any]:
        if not self.casting:
            return {}
        on = (each for each in self.rolled.situational if each.key in self.rolled.switched_on)
        using = sorted({each.slug for each in on if each.slug})
        kept = {"spell": self.casting.spell.slug, "effects": list(self.casting.added)}
        return kept | {"using": using} if using else kept

    @property
    def strain(self) -> int:
        """A foe, or a sheet that is only being read, has nowhere to mark any."""
        if self.foe or not self.builder.editable:
            return 0
        return self.rolled.strain + (max(0, self.casting.strain.value) if self.casting else 0)

    @property
    def cost(self) -> str:
        return f"{self.strain} strain" if self.strain else ""

    def check(self) -> None:
        self.rolled.check()

    def setup(self, refusal: Refusal | None) -> Context:
        context = setup.of_check(self.builder, self.rolled, self.typed, self.casting)
        context["subject"] = [(key, self.query[key]) for key in SUBJECT if key in self.query]
        if self.casting:
            kept = self.favourite in self.builder.play.get("favourites", ())
            context |= setup.of_casting(self.casting, kept)
        if self.foe:
            context |= setup.of_foe(self.foe)
        return context

    def results(self, rolls: Sequence[Roll]) -> Context:
        return results.context(self.builder, rolls)

    def roll(self, random: Random) -> Change:
        result = throw(self.rolled, random, self.casting)
        change = Change(f"{self.title}. {result.words}")
        if self.strain:
            cause = f"{change.summary} {'Casting' if self.casting else 'It'} costs {self.cost}."
            change = suffered(self.builder, "strain", self.strain, cause)
        return self._ticked(replace(change, roll=Roll.of(self.title, result)))

    def _ticked(self, change: Change) -> Change:
        """A limited ability that was switched on for this roll is used."""
        limits = {} if self.foe else encounter.limits(self.builder.sheet)
        names = {each.slug: each.source for each in self.rolled.chosen if each.slug in limits}
        if not names:
            return change
        play = change.fields.get("play", self.builder.play)
        used = play.get("used", {})
        play = play | {"used": used | {slug: used.get(slug, 0) + 1 for slug in names}}
        return replace(change, fields={"play": play}, undo=change.undo or listed(names.values()))
