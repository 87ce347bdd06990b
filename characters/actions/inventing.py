"""Whole characters from nothing: at random, or to be good at something."""

from random import Random
from typing import Any

from django import forms

from characters.forms import DICE
from characters.games import Builder
from characters.models import Character
from rules.engine.advice import MAX_AIMS, Brief, Plan, Suggestion


def character_of(blank: Builder[Any], plan: Plan[Any]) -> Character:
    return Character(
        game=blank.game,
        release_id=blank.character.release_id,
        name=plan.name,
        ledger=plan.draft.ledger,
        play=plan.play,
    )


def at_random(blank: Builder[Any], dice: Random, xp: int = 0) -> Character:
    advisor = blank.advisor(Brief(taste=dice, dice=dice))
    plan = advisor.complete(blank.draft)
    draft = advisor.finish(plan.draft)
    return character_of(
        blank, Plan(advisor.veteran(draft, xp) if xp else draft, plan.name, plan.play)
    )


class WishForm(forms.Form):
    """Build me a..."""

    def __init__(self, blank: Builder[Any], data: Any) -> None:
        super().__init__(data or None)
        self.blank, advisor = blank, blank.advisor
        groups = advisor.aims(blank.book).items()
        aims = [(heading, [(e.slug, e.name) for e in entries]) for heading, entries in groups]
        for place in range(MAX_AIMS):
            self.fields[f"aim{place + 1}"] = forms.ChoiceField(
                label="And at" if place else "Good at",
                choices=[("", "Nothing more" if place else "Choose…"), *aims],
                required=False,
            )
        origins = [(each.slug, each.name) for each in advisor.origins(blank.book)]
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
        """The same for the same wish, so that the one that is opened is the one that was shown."""
        origin = self.cleaned_data["origin"]
        brief = Brief(Random(f"{self.aims} {origin}"), DICE, self.aims, origin)
        return self.blank.advisor(brief).suggest(self.blank.draft)
