"""Iroas, as the shared pages see it: its steps, its actions and its sheet."""

from collections.abc import Sequence
from functools import cached_property, partial

from characters.actions.registry import SHARED_ACTIONS
from characters.display.dossier import Dossier
from characters.games import Context, Step
from characters.iroas import dossier, sheet
from characters.iroas.actions import gear as gear_actions
from characters.iroas.actions import grants, health
from characters.iroas.actions import lifepath as lifepath_actions
from characters.iroas.builder import IroasBuilder
from characters.iroas.dice import IroasRoller
from characters.iroas.steps import gear, lifepath
from characters.iroas.table import IroasTable
from characters.views import log


class IroasWizard(IroasBuilder):
    title = "Iroas"
    pitch = (
        "Seven nations of marble, olive and bronze. Live a life in eight choices, from the land"
        " of your birth to the work that you do now, and arm it with ravdoi."
    )
    credit = "Iroas is a homebrew game, published on its author’s blog."
    pages = (
        Step("grants", "Grants", gear.grants),
        Step("gear", "Gear and ravdoi", gear.gear),
        log.PAGE,
    )
    roller = IroasRoller
    table = IroasTable()
    actions = SHARED_ACTIONS | {
        "step": lifepath_actions.ChooseOption,
        "roll-wealth": lifepath_actions.RollTheDie,
        "type-wealth": lifepath_actions.TypeTheDie,
        "finish": lifepath_actions.FinishCreation,
        "trade": gear_actions.TradeWealth,
        "ravdos": gear_actions.ChooseRavdos,
        "house-item": gear_actions.TakeHouseItem,
        **{f"write-{kind}": form for kind, form in gear_actions.WRITTEN.items()},
        "grant": grants.GrantTrait,
        "grant-ravdos": grants.ReceiveRavdos,
        "grant-item": grants.ReceiveHouseItem,
        "lose": grants.PartWith,
        "hit": health.TakeHit,
        "track": health.Track,
    }

    @cached_property
    def steps(self) -> Sequence[Step]:
        return [
            *(
                Step(slug, self.build.step_name(slug), partial(lifepath.step, slug), "lifepath")
                for slug in self.book.steps
            ),
            Step("calculation", "Calculation", lifepath.calculation),
            Step("gear", "Gear", gear.gear, sells=True),
            Step("review", "Name and finish", lifepath.review),
        ]

    def summary(self) -> Context:
        return sheet.summary(self)

    def sheet_context(self) -> Context:
        return sheet.context(self)

    def dossier(self) -> Dossier:
        return dossier.of(self)
