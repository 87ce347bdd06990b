"""Iroas, as the shared pages see it."""

from typing import Any

from characters.actions.play import forms_for
from characters.actions.registry import SHARED_ACTIONS
from characters.forms import Action
from characters.games import Comparer, GamePages, Step, Tracker
from characters.iroas import dossier, sheet
from characters.iroas.actions import gear as gear_actions
from characters.iroas.actions import grants
from characters.iroas.actions import lifepath as lifepath_actions
from characters.iroas.builder import IroasBuilder
from characters.iroas.dice import IroasRoller
from characters.iroas.offline import IroasOffline
from characters.iroas.steps import gear
from characters.iroas.wizard import IroasWizard
from characters.parties.fights.actions import SHEET_ACTIONS
from characters.views import log
from rules.iroas.engine import house_rules, play, report
from rules.iroas.engine.advisor.advisor import IroasAdvisor

FORMS: dict[str, type[Action[Any]]] = {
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
}


class IroasTracker(Tracker[IroasBuilder]):
    play_shapes = play.State.shapes()

    def figures(self, builder: IroasBuilder) -> dict[str, str | int]:
        sheet, track = builder.sheet, builder.track
        return {
            "Damage": f"{track.total} of {sheet.health.value}",
            "Lethal": track.lethal,
            "Armor": sheet.armors[0].rating if sheet.armors else 0,
            "Best Parry": sheet.best_parry.value,
            "Dodge": sheet.dodge.value,
            "Speed": sheet.speed.value,
            "Wealth": sheet.wealth.value,
        }


class IroasComparer(Comparer[IroasBuilder]):
    def numbers(self, builder: IroasBuilder) -> dict[str, object]:
        return report.numbers(builder.sheet)

    def whole_sheet(self, builder: IroasBuilder) -> dict[str, object]:
        return report.whole_sheet(builder.sheet)


IROAS = GamePages(
    slug=IroasBuilder.game,
    title="Iroas",
    pitch=(
        "Seven nations of marble, olive and bronze. Live a life in eight choices, from the land"
        " of your birth to the work that you do now, and arm it with ravdoi."
    ),
    credit="Iroas is a homebrew game, published on its author’s blog.",
    pages=(
        Step("grants", "Grants", gear.grants),
        Step("gear", "Gear and ravdoi", gear.gear),
        log.PAGE,
    ),
    builder=IroasBuilder,
    wizard=IroasWizard(),
    tracker=IroasTracker(),
    comparer=IroasComparer(),
    house=house_rules,
    advisor=IroasAdvisor,
    roller=IroasRoller,
    actions=SHARED_ACTIONS | SHEET_ACTIONS | FORMS | forms_for(play),
    sheet_context=sheet.context,
    dossier=dossier.of,
    offline=IroasOffline(),
    guide="characters/iroas/guide.html",
)
