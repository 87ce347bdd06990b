"""Whole characters from nothing: at random, or to be good at something."""

from dataclasses import replace
from random import Random
from typing import Any

from django import forms

from characters.forms import DICE
from characters.games import Ruleset
from characters.models import Character
from rules.engine.advice import MAX_AIMS, Brief, Plan, Suggestion


def character_of(rules: Ruleset, plan: Plan[Any]) -> Character:
    return rules.new_character(name=plan.name, ledger=plan.draft.ledger, play=plan.play({}))


def at_random(rules: Ruleset, dice: Random, xp: int = 0) -> Character:
    advisor = rules.game.advisor(Brief(taste=dice, dice=dice))
    plan = advisor.complete(rules.draft())
    draft = advisor.finish(plan.draft)
    return character_of(rules, replace(plan, draft=advisor.veteran(draft, xp) if xp else draft))


class WishForm(forms.Form):
    """What a player asks for on the page "Build me a..."."""

    def __init__(self, rules: Ruleset, data: Any) -> None:
        super().__init__(data or None)
        self.rules, advisor = rules, rules.game.advisor
        groups = advisor.aims(rules.book).items()
        aims = [(heading, [(e.slug, e.name) for e in entries]) for heading, entries in groups]
        for place in range(MAX_AIMS):
            self.fields[f"aim{place + 1}"] = forms.ChoiceField(
                label="And at" if place else "Good at",
                choices=[("", "Nothing more" if place else "Choose…"), *aims],
                required=False,
            )
        origins = [(each.slug, each.name) for each in advisor.origins(rules.book)]
        self.fields["origin"] = forms.ChoiceField(
            label=advisor.origin_noun, choices=[("", "Any"), *origins], required=False
        )

    def clean(self) -> None:
        if not self.errors and not self.aims:
            self.add_error("aim1", "Choose at least one thing to be good at.")

    @property
    def aims(self) -> tuple[str, ...]:
        answers = (value for name, value in self.cleaned_data.items() if name != "origin")
        return tuple(dict.fromkeys(filter(None, answers)))

    def suggestions(self) -> list[Suggestion[Any]]:
        """Seeded by the form's answers, so that a later request gets the same suggestions."""
        origin = self.cleaned_data["origin"]
        brief = Brief(Random(f"{self.aims} {origin}"), DICE, self.aims, origin)
        return self.rules.game.advisor(brief).suggest(self.rules.draft())
