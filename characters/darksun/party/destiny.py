"""The pool of Destiny Points. One that is spent passes to the other side."""

from django import forms

from characters.display.controls import Control, act
from characters.forms import BadRequest
from characters.games import Context
from characters.parties.actions.base import Done, PartyAction
from characters.parties.visits import Visit
from rules.engine.problems import Code, Refusal

MAX_POINTS = 30  # on a side
SIDES = {"players": "The players", "gm": "The GM"}


def pool(visit: Visit) -> dict[str, int]:
    points: dict[str, int] = visit.party.state.get("destiny", {})
    return {side: points.get(side, 0) for side in SIDES}


def _kept(visit: Visit, points: dict[str, int], summary: str) -> Done:
    visit.party.state["destiny"] = points
    return Done(
        f"{summary} The players have {points['players']}, and the GM {points['gm']}.".strip()
    )


class Spend(PartyAction):
    for_players = True

    side = forms.ChoiceField(choices=list(SIDES.items()))

    def perform(self, visit: Visit) -> Done:
        side, points = self.cleaned_data["side"], pool(visit)
        if side == "gm" and not visit.gm:
            raise BadRequest("Only a GM can do that.")
        if not points[side]:
            raise Refusal(Code.CANNOT_AFFORD, "That side has no Destiny Point to spend.")
        flipped = {each: n + (-1 if each == side else 1) for each, n in points.items()}
        visit.party.state["destiny_spent"] = f"Most recently spent by {visit.membership}."
        return _kept(visit, flipped, "Spent a Destiny Point.")


class Adjust(PartyAction):
    side = forms.ChoiceField(choices=list(SIDES.items()))
    by = forms.IntegerField(min_value=-1, max_value=1)

    def perform(self, visit: Visit) -> Done:
        side, points = self.cleaned_data["side"], pool(visit)
        after = points[side] + self.cleaned_data["by"]
        if after < 0 or (after > MAX_POINTS and after > points[side]):
            raise Refusal(Code.OVER_LIMIT, f"A side holds 0 to {MAX_POINTS} Destiny Points.")
        return _kept(visit, points | {side: after}, "")


ACTIONS: dict[str, type[PartyAction]] = {"spend-destiny": Spend, "destiny": Adjust}


def context(visit: Visit) -> Context:
    sides = []
    for side, points in pool(visit).items():
        name = SIDES[side]
        sends = act(action="spend-destiny", side=side)
        spend = Control(
            f"spend-{side}", sends, "Spend", f"a point of {name.lower()}", locked=not points
        )
        nudges = [
            Control(
                f"{word}-{side}",
                act(action="destiny", side=side, by=by),
                sign,
                f"1 for {name.lower()}",
                "nudge",
                repeats=True,
            )
            for word, by, sign in (("less", -1, "−"), ("more", 1, "+"))
        ]
        controls = (*nudges, spend) if visit.gm else (spend,) * (side == "players")
        sides.append((side, name, points, controls))
    return {"destiny": tuple(sides), "destiny_spent": visit.party.state.get("destiny_spent", "")}
