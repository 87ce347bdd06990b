"""The part of the sheet that changes from turn to turn."""

from typing import NamedTuple

from characters.builder import Context
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.display import planning
from characters.display.controls import Control, act, judged, quiet, undo_control
from characters.display.meters import Meter
from rules.darksun.articles import difficulty_name
from rules.darksun.engine.play import encounter
from rules.darksun.engine.play.state import HeldInjury
from rules.darksun.engine.rulebook import CHARACTERISTICS
from rules.engine.catalog import Named
from rules.engine.play import MAX_HARM

TURNS = (
    quiet("injury", "Critical Injury", action="injury"),
    quiet("end-encounter", "End encounter", action="end-encounter"),
    quiet("new-session", "New session", action="new-session"),
)


class Row(NamedTuple):
    """An injury, a power that commits dice, or an ability with limited uses."""

    id: str
    entry: Named
    remark: str
    controls: tuple[Control, ...]


def context(builder: DarkSunBuilder) -> Context:
    state, sheet = builder.state, builder.sheet
    used, inflicted = state.used, builder.sheet.status.inflicted(builder.book)
    return {
        "meters": (
            _meter("wounds", "wound", state.wounds, sheet.wound_threshold.value),
            _meter("strain", "strain", state.strain, sheet.strain_threshold.value),
        ),
        "goal": planning.pinned(builder),
        "max_harm": MAX_HARM,
        "undo_hurt": undo_control(builder.character.play),
        "turns": TURNS,
        "injuries": tuple(_injury(builder, each) for each in state.known_injuries(builder.book)),
        "conditions": tuple(
            _condition(each, slug in builder.sheet.status.conditions, inflicted.get(slug, ""))
            for slug, each in encounter.conditions(sheet).items()
        ),
        "commitments": builder.remembered("commitments", sheet, lambda: _commitments(builder)),
        "limits": builder.remembered("limits", (sheet, used), lambda: _limits(builder, used)),
    }


def _meter(track: str, one: str, value: int, threshold: int) -> Meter:
    state = "Out of the fight" if value > threshold else ""
    return Meter.of(track, track.title(), one, value, threshold, state)


def _injury(builder: DarkSunBuilder, held: HeldInjury) -> Row:
    injury = builder.book.critical_injuries[held["injury"]]
    remarks = [CHARACTERISTICS[held["characteristic"]]] if "characteristic" in held else []
    remarks += [f"{difficulty_name(injury.severity)} to treat"] if injury.severity else []
    text = "Heal" if injury.severity else "Remove"
    heal = quiet(f"heal-{held['id']}", text, injury.name, action="heal", id=held["id"])
    return Row(f"injury-{held['id']}", injury, " · ".join(remarks), (heal,))


def _condition(condition: Named, on: bool, injury: str) -> Control:
    sends = act(action="condition", slug=condition.slug, on="" if on else 1)
    id_, style = f"condition-{condition.slug}", "chosen" if on or injury else "quiet"
    return Control(id_, sends, condition.name, "", style, injury, pressed=on or bool(injury))


def _commitments(builder: DarkSunBuilder) -> tuple[Row, ...]:
    rows = []
    for slug, cell in encounter.committable(builder.sheet).items():
        on = slug in builder.sheet.status.committed
        sends = act(action="commit", slug=slug, on="" if on else 1)
        text, style = ("Committed", "chosen") if on else ("Commit", "quiet")
        control = Control(f"commit-{slug}", sends, text, cell.name, style, pressed=on)
        refusal = encounter.commit_refusal(builder.sheet, cell)
        rows.append(Row(f"commitment-{slug}", cell, "", (judged(control, refusal),)))
    return tuple(rows)


def _limits(builder: DarkSunBuilder, used: dict[str, int]) -> tuple[Row, ...]:
    rows = []
    for slug, limit in encounter.limits(builder.sheet).items():
        had = min(used.get(slug, 0), limit.uses)
        boxes = []
        for n in range(limit.uses):
            sends = act(action="tick", slug=slug, had=had, on="" if n < had else 1)
            spoken = f"Use {n + 1} of {limit.source.name}"
            boxes.append(Control(f"tick-{slug}-{n}", sends, "", spoken, "box", pressed=n < had))
        cost = f", for {limit.strain} strain" if limit.strain else ""
        rows.append(Row(f"limit-{slug}", limit.source, f"each {limit.per}{cost}", tuple(boxes)))
    return tuple(rows)
