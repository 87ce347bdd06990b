"""The heading, navigation and summary around a step of the wizard or a page of play.

Each part is hashable, so that the `fragment` tag can cache its HTML.
"""

from typing import Any, NamedTuple

from characters.actions import previews
from characters.actions.advice import FINISH_FOR_ME
from characters.actions.undo import bulk_offer
from characters.builder import Builder, Context
from characters.display.controls import Control, quiet
from characters.display.symbols import emblem_of
from characters.games import Progress, Step, game_of

FINISH = quiet(FINISH_FOR_ME, "Finish for me", "", "Fill in the rest", action=FINISH_FOR_ME)


class Stop(NamedTuple):
    slug: str
    title: str
    state: Progress = "open"


class Who(NamedTuple):
    game: str
    name: str
    concept: str
    emblem: str
    portrait_url: str


class Heading(NamedTuple):
    above: str
    title: str
    helpers: tuple[Control, ...]


class Pager(NamedTuple):
    previous: Stop | None
    next: Stop | None


def of_step(builder: Builder[Any], place: int, progress: dict[str, Progress]) -> Context:
    steps = game_of(builder).wizard.steps(builder)
    trail = tuple(Stop(each.slug, each.title, progress[each.slug]) for each in steps)
    above = f"Step {place + 1} of {len(trail)}"
    if builder.held:
        shared = _shared(builder, steps[place], f"{above} · creation is open again")
    else:
        shared = _shared(builder, steps[place], above, FINISH)
    pager = Pager(trail[place - 1] if place else None, next(iter(trail[place + 1 :]), None))
    return shared | {"playing": False, "trail": trail, "pager": pager}


def of_page(builder: Builder[Any], page: Step) -> Context:
    trail = tuple(Stop(each.slug, each.title) for each in game_of(builder).pages)
    shared = _shared(builder, page, str(builder.character))
    return shared | {"playing": True, "trail": trail, "pager": None}


def _shared(builder: Builder[Any], step: Step, above: str, *helpers: Control) -> Context:
    game, emblem = game_of(builder), emblem_of(builder.game, builder.origin)
    if step.sells:
        helpers = previews.switch(builder), *helpers
    who = Who(game.slug, str(builder.character), builder.concept, emblem, builder.portrait_url)
    return game.wizard.summary(builder) | {
        "step": step,
        "bulk": bulk_offer(builder),
        "step_template": game.step_template(step),
        "begun": bool(builder.origin),
        "who": who,
        "heading": Heading(above, step.title, helpers),
    }
