"""Buying the whole path to a goal."""

from dataclasses import replace

from django import forms

from characters.builder import Change
from characters.darksun.actions.training import pickable
from characters.darksun.builder import DarkSunBuilder
from characters.forms import Action, Choice, Question
from rules.darksun.engine.advisor import paths
from rules.darksun.engine.advisor.goals import Goal
from rules.engine.problems import Stale, listed


class FollowPath(Action[DarkSunBuilder]):
    stage = "any"
    buys = True

    goal = forms.CharField()
    legs = forms.CharField()
    price = forms.IntegerField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        goal = Goal.read(builder.build, self.cleaned_data["goal"])
        path = paths.cheapest(builder.draft, goal, builder.barred)
        if (path.digest, path.cost) != (self.cleaned_data["legs"], self.cleaned_data["price"]):
            raise Stale(f"The cheapest way to {goal.title(builder.build)} is no longer that one.")
        path.check_funds(builder.build)
        draft = path.follow(builder.draft, self._picks(builder, path))
        reached = builder.state.goal == goal.key
        state = replace(builder.state, goal=None) if reached else builder.state
        bought = listed(leg.title for leg in path.legs)
        summary = f"Bought {bought} for {max(path.cost, 0)} XP. {draft.build.xp_available} XP left."
        return Change(summary, draft, {"play": state.stored_over(builder.character.play)})

    def _picks(self, builder: DarkSunBuilder, path: paths.Path) -> dict[int, list[str]]:
        asking = {place: leg for place, leg in enumerate(path.legs) if leg.asked.count}
        picks = {place: self.data.getlist(f"choice{place}") for place in asking}
        if all(len(picks[place]) == leg.asked.count for place, leg in asking.items()):
            return picks
        choices = []
        for place, leg in asking.items():
            count, options = leg.asked.count, pickable(builder.book, leg.asked)
            label = f"{leg.title}: pick {count}"
            choices.append(Choice(f"choice{place}", label, options, picks[place], count > 1))
        error = "Pick exactly as many as each asks for." if any(picks.values()) else ""
        text, button = "Talents on this path ask you to choose.", f"Buy for {path.cost} XP"
        raise Question("On the way", text, button, self.again(), choices=choices, error=error)
