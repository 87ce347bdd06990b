"""What can still be done with a roll, and what has been, as a page shows it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from characters.display.controls import Control, act
from characters.models import Roll
from characters.parties.fights.stage import Stage
from rules.engine.scenes import GM, Aftermath, Option, Step


class Wording(NamedTuple):
    text: str
    cost: str  # its symbols, as tokens of rules text
    price: str


class Offer(NamedTuple):
    """An option, with one button; or several alike, with a button for each one it can be for."""

    wording: Wording
    controls: tuple[Control, ...]
    by_name: bool

    @property
    def control(self) -> Control:
        return self.controls[0]


class Menu(NamedTuple):
    id: str
    heading: str
    left: str  # the symbols to spend, as tokens of rules text
    offers: list[Offer]
    others: list[Offer]  # these change no number, so they are folded away


class Shown(NamedTuple):
    working: str
    main: Control | None
    menus: list[Menu]
    steps: list[tuple[str, Control | None]]
    waiting: str  # what is left for someone else to do


def shown(stage: Stage, roll: Roll) -> Shown | None:
    if not (aftermath := stage.aftermath(roll)):
        return None
    options = stage.options(aftermath)
    own = [each for each in options if stage.may_act_for(each.whose)]
    spends = [each for each in own if not each.ends_turn]
    menus = [_menu(stage, roll, aftermath, spends, gms) for gms in (False, True)]
    main = next((control(roll, aftermath, each) for each in own if each.ends_turn), None)
    gms = not stage.gm and any(each.whose == GM for each in options)
    return Shown(
        stage.fights.working(stage.scene, aftermath),
        main and main._replace(id="apply", style="finish"),
        [each for each in menus if each.offers or each.others],
        [(step.words, undo_control(stage, roll, step)) for step in aftermath.steps if step.words],
        "The rest is for the GM to spend." if gms else "",
    )


def control(roll: Roll, aftermath: Aftermath, option: Option) -> Control:
    """It says how often the option had been taken, so that two taps at once count as one."""
    sends = act(action="take", roll=roll.pk, option=option.key, had=aftermath.times(option.key))
    id_ = f"take-{roll.pk}-{option.key.replace(':', '-')}"
    return Control(id_, sends, option.on or option.text, "", "quiet")


def undo_control(stage: Stage, roll: Roll, step: Step) -> Control | None:
    if step.final or not stage.may_act_for(step.whose):
        return None
    sends = act(action="untake", roll=roll.pk, step=step.id)
    return Control(f"untake-{roll.pk}-{step.id}", sends, "Undo", step.words, "undo")


def _menu(stage: Stage, roll: Roll, aftermath: Aftermath, spends: list[Option], gms: bool) -> Menu:
    id_, heading = ("gms", "The GM spends") if gms else ("yours", "Spend")
    menu = Menu(id_, heading, stage.fights.unspent(aftermath, gms), [], [])
    options = (each for each in spends if (each.whose == GM) == gms)
    for _, some in groupby(options, lambda each: (each.text, each.cost)):
        alike: Sequence[Option] = list(some)
        first, controls = alike[0], tuple(control(roll, aftermath, each) for each in alike)
        cost = "".join(f"[{symbol}]" * number for symbol, number in first.cost.items())
        offer = Offer(Wording(first.text, cost, first.price), controls, any(e.on for e in alike))
        (menu.others if first.only_told else menu.offers).append(offer)
    return menu
