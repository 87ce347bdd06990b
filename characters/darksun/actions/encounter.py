"""What holds for an encounter or a session: conditions, committed dice and limited uses."""

from dataclasses import replace
from functools import partial
from typing import Any

from django import forms

from characters.darksun.actions.harm import suffered
from characters.darksun.builder import DarkSunBuilder
from characters.forms import DICE, Action, Stale
from characters.games import Change
from characters.models import Roll
from rules.darksun.engine.dice.results import throw
from rules.darksun.engine.play import encounter
from rules.engine.catalog import offered
from rules.engine.problems import Code, Refusal, find

NO_ROLL = "-"  # no slug can be this


class Switch(Action[DarkSunBuilder]):
    stage = "play"

    slug = forms.CharField()
    on = forms.BooleanField(required=False)

    def switched(self, builder: DarkSunBuilder, key: str, summary: str) -> Change:
        slug = self.cleaned_data["slug"]
        slugs = [each for each in getattr(builder.status, key) if each != slug]
        slugs += [slug] * self.cleaned_data["on"]
        return Change(summary, fields={"play": builder.play | {key: slugs}})


class SetCondition(Switch):
    def perform(self, builder: DarkSunBuilder) -> Change:
        name = find(builder.conditions, self.cleaned_data["slug"], "condition").name.lower()
        if injury := builder.status.inflicted(builder.book).get(self.cleaned_data["slug"]):
            raise Refusal(Code.REQUIREMENT, f"You are {name} until {injury} is healed.")
        state = "" if self.cleaned_data["on"] else "no longer "
        return self.switched(builder, "conditions", f"You are {state}{name}.")


class Commit(Switch):
    def perform(self, builder: DarkSunBuilder) -> Change:
        slug = self.cleaned_data["slug"]
        cell = find(
            encounter.committable(builder.sheet), slug, "upgrade of yours that commits dice"
        )
        if not self.cleaned_data["on"]:
            return self.switched(builder, "committed", f"Released {cell.name}.")
        if refusal := encounter.commit_refusal(builder.sheet, cell):
            raise refusal
        return self.switched(builder, "committed", f"Committed to {cell.name}.")


class Tick(Switch):
    had = forms.IntegerField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        slug, used = self.cleaned_data["slug"], builder.play.get("used", {})
        limit = find(encounter.limits(builder.sheet), slug, "limited ability of yours")
        had, name = min(used.get(slug, 0), limit.uses), limit.source.name
        if had != self.cleaned_data["had"]:
            raise Stale(f"{name} has {limit.uses - had} of its uses left by now.")
        now = had + (1 if self.cleaned_data["on"] else -1)
        if not 0 <= now <= limit.uses:
            raise Refusal(Code.OVER_LIMIT, f"{name} has no such use to tick.")
        summary = f"{name}: {limit.uses - now or 'none'} left this {limit.per}."
        change = Change(summary)
        if limit.strain:
            change = suffered(builder, "strain", limit.strain * (now - had), summary)
        play = change.fields.get("play", builder.play) | {"used": used | {slug: now}}
        return replace(change, fields={"play": play})


class RecoveryForm(forms.Form):
    def __init__(self, ways: dict[str, encounter.Recovery], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [
            (slug, way.check.pool.skill.name + (f", if {way.when}" if way.when else ""))
            for slug, way in ways.items()
        ]
        self.fields["skill"] = forms.ChoiceField(
            label="Shed strain with",
            choices=[*choices, (NO_ROLL, "No roll")],
            widget=forms.RadioSelect,
            initial=next(iter(ways), NO_ROLL),
        )


class EndEncounter(Action[DarkSunBuilder]):
    stage = "play"

    def perform(self, builder: DarkSunBuilder) -> Change:
        ways = encounter.recoveries(builder.sheet)

        def end(answers: dict[str, Any]) -> Change:
            change = Change("The encounter is over.")
            if way := ways.get(answers["skill"]):
                result = throw(way.check, DICE)
                shed = min(encounter.strain_shed(result), builder.play.get("strain", 0))
                cause = f"{way.check.name} sheds {shed} strain."
                settled = result.model_copy(update={"spent": f"Sheds {shed} strain."})
                roll = Roll.of(way.check.name, settled)
                change = replace(suffered(builder, "strain", -shed, cause), roll=roll)
            limits = encounter.limits(builder.sheet)
            used = {
                slug: times
                for slug, times in builder.play.get("used", {}).items()
                if slug in limits and limits[slug].per != "encounter"
            }
            play = change.fields.get("play", builder.play) | {"used": used, "conditions": []}
            return replace(change, fields={"play": play}, undo="End encounter")

        text = "This clears your conditions and each use that is limited by encounter."
        return self.asked("End the encounter?", text, "End it", partial(RecoveryForm, ways), end)


class NewSession(Action[DarkSunBuilder]):
    stage = "play"

    def perform(self, builder: DarkSunBuilder) -> Change:
        def begin(answers: dict[str, Any]) -> Change:
            play: dict[str, Any] = builder.play | {"used": {}, "eaten": {}}
            summary = "A new session: every limited use is back."
            return Change(summary, fields={"play": play}, undo="New session")

        text = "This clears every limited use. Wounds, strain and injuries stay as they are."
        return self.asked("Start a new session?", text, "Start it", forms.Form, begin)


class CompanionForm(forms.Form):
    def __init__(self, builder: DarkSunBuilder, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        animals = [
            (s, each.name) for s, each in offered(builder.book.adversaries).items() if each.animal
        ]
        self.fields["animal"] = forms.ChoiceField(
            label="Stat block", choices=[("", "None of these"), *animals], required=False
        )


class ChooseCompanion(Action[DarkSunBuilder]):
    stage = "any"

    def perform(self, builder: DarkSunBuilder) -> Change:
        def choose(answers: dict[str, Any]) -> Change:
            play = builder.play | {"companion": answers["animal"]}
            return Change("Saved your companion's stat block.", fields={"play": play})

        text = "Agree it with your GM. The talent limits its silhouette."
        form, now = partial(CompanionForm, builder), builder.play.get("companion")
        return self.asked("Your companion", text, "Save", form, choose, animal=now)
