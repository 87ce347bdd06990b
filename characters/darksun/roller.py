"""One Dark Sun roll, as a page's query sets it up."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from characters.actions import cleaned
from characters.builders import Change, Context
from characters.darksun import rolled, setup
from characters.darksun.actions.harm import suffered
from characters.darksun.builder import DarkSunBuilder
from characters.models import Roll
from characters.rolling import Roller
from rules.darksun.engine import checks, dice, encounter
from rules.darksun.engine.adversaries import MAX_GROUP, Foe
from rules.darksun.engine.checks import Check
from rules.darksun.engine.pools import Modifier
from rules.darksun.engine.results import throw
from rules.darksun.engine.spells import Casting
from rules.engine.problems import Refusal, find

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
                    min_value=0, max_value=setup.MOST_REPEATS, required=False
                )


class DarkSunRoller(Roller[DarkSunBuilder]):
    def __init__(self, builder: DarkSunBuilder, query: QueryDict) -> None:
        super().__init__(builder, query)
        self.values = cleaned(Setup(query))
        self.casting: Casting | None = None
        self.foe: Foe | None = None
        check = self._subject()
        own = ((what, self.values[f"add-{what}"]) for what in setup.ADJUSTABLE)
        adjustments = [Modifier("Your changes", what, n) for what, n in own if n]
        check = replace(check, switched_on=query.getlist("on"), adjustments=adjustments)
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
            self.casting = Casting(sheet, spell, added, self.query.getlist("on"))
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
        casting = self.casting
        return {"spell": casting.spell.slug, "effects": list(casting.added)} if casting else {}

    def check(self) -> None:
        self.rolled.check()

    def setup(self, refusal: Refusal | None) -> Context:
        context = setup.of_check(self.builder, self.rolled, self.values, bool(self.casting))
        context["subject"] = [(key, self.query[key]) for key in SUBJECT if key in self.query]
        if self.casting:
            kept = self.favourite in self.builder.play.get("favourites", ())
            context |= setup.of_casting(self.casting, kept)
        if self.foe:
            context |= setup.of_foe(self.foe)
        return context

    def results(self, rolls: Sequence[Roll]) -> Context:
        return rolled.context(self.builder, rolls)

    def roll(self, random: Random) -> Change:
        builder, result = self.builder, throw(self.rolled, random, self.casting)
        change = Change(f"{self.title}. {result.words}")
        if self.casting and builder.editable and (strain := self.casting.strain.value) > 0:
            cause = f"{change.summary} Casting costs {strain} strain."
            change = suffered(builder, "strain", strain, cause)
        roll = Roll.of(self.title, result)
        return self._ticked(replace(change, roll=roll))

    def _ticked(self, change: Change) -> Change:
        """A limited ability that was switched on for this roll is used."""
        sources = {each.source for each in self.rolled.modifiers if each.when}
        play = change.fields.get("play", self.builder.play)
        ticks = {
            slug: min(play.get("used", {}).get(slug, 0) + 1, limit.uses)
            for slug, limit in encounter.limits(self.builder.sheet).items()
            if limit.source.name in sources and not self.foe
        }
        used = play.get("used", {}) | ticks
        return replace(change, fields={"play": play | {"used": used}}) if ticks else change
