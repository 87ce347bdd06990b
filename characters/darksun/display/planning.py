"""A goal and the cheapest path to it, as pages show them."""

from typing import NamedTuple

from characters.darksun.builder import DarkSunBuilder
from characters.display.controls import act
from rules.darksun.engine.advisor import paths
from rules.darksun.engine.advisor.goals import Goal
from rules.darksun.engine.creation.entries.training import BuyPower, BuyTalent
from rules.engine.problems import Refusal

PLAN = "*"  # the tab of the talents page that plans; no slug can be this


class Route(NamedTuple):
    key: str
    title: str
    path: paths.Path | None
    standing: str  # the XP still needed, or why there is no path

    @property
    def query(self) -> str:
        return plan_query(self.key)

    def steps_in(self, kind: type[BuyTalent | BuyPower], tree: str) -> dict[str, int]:
        """By cell, the position on the path of each purchase that lies in this tree."""
        legs = self.path.legs if self.path else ()
        return {
            leg.entry.cell: number
            for number, leg in enumerate(legs, 1)
            if isinstance(leg.entry, kind)
            and tree == (leg.entry.tree if isinstance(leg.entry, BuyTalent) else leg.entry.power)
        }


def plan_query(key: str) -> str:
    return f"?{act(tree=PLAN, goal=key)}"


def route(builder: DarkSunBuilder, key: str) -> Route:
    made_from = key, builder.character.house_rules
    return builder.remembered("route", made_from, lambda: _route(builder, key))


def pinned(builder: DarkSunBuilder) -> Route | None:
    key = builder.state.goal
    return route(builder, key) if key else None


def _route(builder: DarkSunBuilder, key: str) -> Route:
    title = "Your goal"
    try:
        goal = Goal.read(builder.build, key)
        key, title = goal.key, goal.title(builder.build)
        path = paths.cheapest(builder.draft, goal, builder.barred)
    except Refusal as refusal:
        return Route(key, title, None, refusal.message)
    short = path.cost - builder.build.xp_available
    needed = f"you need {short} XP more" if short > 0 else "you can buy it now"
    return Route(key, title, path, f"It costs {max(path.cost, 0)} XP from here, and {needed}.")
