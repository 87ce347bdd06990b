"""The fight's page, and the fight's panel on a sheet. Only a GM sees a foe's numbers."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict

from characters.builder import Context
from characters.display.controls import Control, act, quiet
from characters.games import Step
from characters.models import Roll
from characters.parties.fights import aftermath
from characters.parties.fights.actions import whose_slot
from characters.parties.fights.games import Card, Strike
from characters.parties.fights.stage import Stage
from characters.parties.tables import table_of
from characters.parties.visits import Visit
from rules.engine.play import MAX_HARM
from rules.engine.scenes import APPLY, GM, Fighter

RECENT = 12  # the rolls that are searched for something still to be done
MOST_WAITING = 3


class Link(NamedTuple):
    id: str
    text: str
    spoken: str
    url: str


class Fighting(NamedTuple):
    id: str
    name: str
    card: Card
    out: bool
    hidden: bool
    acted: bool
    may_act: bool  # the current slot is one that it can take
    controls: list[Control]
    strikes: list[tuple[Strike, str, list[Link]]]  # each with its plain roll, and one a target

    @property
    def out_words(self) -> str:
        return self.card.out or "Down"


def context(visit: Visit, query: QueryDict) -> Context:
    stage = Stage.of(visit)
    scene, fight = stage.scene, stage.scene.fight
    fighters = [
        e for e in scene.fighters.values() if e.side == "npc" or stage.builders[e.id].origin
    ]
    seen = [_fighting(stage, each) for each in fighters if visit.gm or not each.hidden]
    unrolled = (e for e in fighters if e.id not in fight.slots and stage.may_act_for(e.id))
    shown = table_of(visit).context(visit) | {
        "stage": stage,
        "opens_rolls": True,
        "fight_template": visit.game.template("fight"),
        "game_template": visit.game.template("party"),
        "round": fight.round,
        "slots": _slots(stage),
        "initiative_help": stage.fights.initiative_help,
        "unrolled": [(each.id, each.name, _initiative(stage, each)) for each in unrolled],
        "heroes": [each for each in seen if each.id in scene.heroes],
        "foes": [each for each in seen if each.id not in scene.heroes],
        "own": [stage.builders[id_].character for id_ in stage.builders if id_ in stage.own],
    }
    if not visit.gm:
        return shown
    now = f"{fight.round} {fight.turn}".strip()
    back = quiet("last-turn", "‹ Back", "a slot", action="turn", back=1, seen=now)
    text = "Next slot ›" if fight.round else "Begin"
    onward = Control("next-turn", act(action="turn", seen=now), text, "", "finish")
    turns = back._replace(locked=not fight.round), onward._replace(locked=not fight.slots)
    more = {"turns": turns, "waiting": _for_the_gm(stage), "max_harm": MAX_HARM}
    return shown | more | stage.fights.context(scene)


FIGHT_PAGE = Step("fight", "Fight", context, "characters/parties/fight.html")


def _slots(stage: Stage) -> list[Context]:
    fight = stage.scene.fight
    slots: list[Context] = []
    unused = fight.unused(stage.scene.out)
    for id_ in fight.order:
        slot = fight.slots[id_]
        anyone = "Any player" if slot.side == "pc" else "Any foe" if fight.shares_slots else "A foe"
        named = not fight.shares_slots and (stage.gm or not stage.scene.fighters[id_].hidden)
        rolled = stage.fights.slot_words(slot)
        rolled = rolled if named else f"{slot.name}: {rolled}"
        controls = [
            quiet(
                f"drop-slot-{id_}",
                "×",
                f"Remove the slot of {slot.name}",
                action="drop",
                id=id_,
                slot=1,
            )
        ]
        if not fight.shares_slots and slots:
            controls.insert(
                0,
                quiet(f"up-{id_}", "↑", f"Move {slot.name} up", action="move-slot", id=id_, by=-1),
            )
        slots.append(
            {
                "id": id_,
                "side": slot.side,
                "title": slot.name if named else anyone,
                "rolled": rolled if stage.gm or slot.side == "pc" else "",
                "now": id_ == fight.turn,
                "unused": id_ in unused and id_ != fight.turn,
                "controls": controls if stage.gm else (),
            }
        )
    return slots


def _initiative(stage: Stage, fighter: Fighter) -> list[Control]:
    ways, id_ = stage.fights.initiative_ways(fighter) | {"": "Type it"}, fighter.id
    return [
        quiet(
            f"initiative-{id_}-{slug or 'typed'}",
            text,
            f"for {fighter.name}",
            action="initiative",
            id=id_,
            skill=slug,
        )
        for slug, text in ways.items()
    ]


def _fighting(stage: Stage, fighter: Fighter) -> Fighting:
    scene, id_, name = stage.scene, fighter.id, fighter.name
    acted, controls, strikes = id_ in scene.fight.acted, [], []
    if stage.gm and scene.fight.round and not fighter.out:
        text, off = ("Has acted", 1) if acted else ("Still to act", "")
        mark = quiet(f"acted-{id_}", text, name, action="acted", id=id_, off=off)
        controls.append(mark._replace(pressed=acted, style="chosen" if acted else "quiet"))
    if stage.gm and fighter.side == "npc":
        text, off = ("Reveal", "") if fighter.hidden else ("Hide", 1)
        controls.append(quiet(f"reveal-{id_}", text, name, action="reveal", id=id_, off=off))
        targets = [each for each in scene.opponents(fighter) if stage.builders[each.id].origin]
        for n, strike in enumerate(() if fighter.out else stage.fights.strikes(scene, fighter)):
            query = strike.query | {"by": id_, "from": "fight"}
            links = [
                Link(
                    f"strike-{id_}-{n}-{at.id}",
                    at.name,
                    f"{strike.name} on",
                    _url("../roll/", query, at.id),
                )
                for at in targets
            ]
            strikes.append((strike, _url("../roll/", query, ""), links))
    may_act = scene.fight.is_turn_of(id_, fighter.side) and not fighter.out
    card = stage.fights.card(scene, fighter)
    if fighter.side == "npc" and not stage.gm:
        card = Card({}, card.troubles, card.remark, card.out)
    return Fighting(id_, name, card, fighter.out, fighter.hidden, acted, may_act, controls, strikes)


def _url(page: str, query: dict[str, Any], at: str) -> str:
    return f"{page}?{urlencode(query | {'at': at}, True)}"


def _recent(stage: Stage) -> list[Roll]:
    return list(stage.rolls.exclude(aftermath=None).order_by("-pk")[:RECENT])


def _for_the_gm(stage: Stage) -> list[Context]:
    """The latest rolls of characters that have threat or Despair, until the GM spends some."""
    waiting, scene = [], stage.scene
    for roll in _recent(stage):
        made = stage.aftermath(roll)
        if made and made.by in scene.heroes and 0 <= scene.fight.round - made.round <= 1:
            own = [each for each in stage.options(made) if each.whose == GM]
            if own and all(step.whose != GM for step in made.steps):
                name = scene.fighters[made.by].name
                waiting.append({"roll": roll, "name": name, "first": own[0].text})
    return waiting[:MOST_WAITING]


def panel(stage: Stage) -> Context | None:
    """For the sheet of the acting character, while its party is in a fight."""
    scene, fight = stage.scene, stage.scene.fight
    hero = scene.heroes.get(stage.acting)
    foes = [each for each in scene.side("npc") if not each.hidden]
    if not (hero and (fight.slots or foes)):
        return None
    strikes, rows = stage.fights.strikes(scene, hero), []
    for foe in foes:
        links = [
            Link(
                f"strike-{n}-{foe.id}",
                each.name,
                f"on {foe.name}",
                _url("roll/", each.query, foe.id),
            )
            for n, each in enumerate(strikes)
        ]
        card = stage.fights.card(scene, foe)
        remarks = (
            [card.out or "Down"]
            if foe.out
            else [card.remark, *(each.words for each in card.troubles)]
        )
        rows.append(
            (
                foe.id,
                foe.name,
                " · ".join(filter(None, remarks)),
                [] if foe.out or hero.out else links,
            )
        )
    may_act, recent = fight.is_turn_of(hero.id, "pc") and not hero.out, _recent(stage)
    return {
        "url": f"{stage.party.get_absolute_url()}fight/" if stage.party else "",
        "heading": whose_slot(stage).removesuffix("."),
        "may_act": may_act,
        "acted": hero.id in fight.acted,
        "end_turn": quiet("end-turn", "End turn", action="acted", id=hero.id) if may_act else None,
        "initiative": () if hero.id in fight.slots else _initiative(stage, hero),
        "foes": rows,
        "incoming": _incoming(stage, recent),
        "last": _last_own(stage, recent),
    }


def _last_own(stage: Stage, recent: list[Roll]) -> tuple[Roll, bool] | None:
    """The character's latest roll of this round, and whether it waits to be applied."""
    roll = next((each for each in recent if str(each.character_id) == stage.acting), None)
    made = stage.aftermath(roll) if roll else None
    if not (roll and made and stage.scene.is_this_turn(made)):
        return None
    return roll, any(each.key == APPLY for each in stage.options(made))


def _incoming(stage: Stage, recent: list[Roll]) -> list[tuple[str, str, Control | None]]:
    """Hits on the acting character that wait to be applied, and the latest that was."""
    rows: list[tuple[str, str, Control | None]] = []
    shown_applied = False
    for roll in recent:
        made = stage.aftermath(roll)
        if not (made and made.target == stage.acting and made.by in stage.scene.fight.foes):
            continue
        own = (e for e in stage.options(made) if e.key == APPLY and e.whose == stage.acting)
        applied = next((e for e in made.steps if e.key == APPLY and e.whose == stage.acting), None)
        if option := next(own, None):
            control = aftermath.control(roll, made, option)._replace(style="finish")
            rows.append((roll.title, stage.fights.working(stage.scene, made), control))
        elif applied and not shown_applied:
            shown_applied = True
            undo = aftermath.undo_control(stage, roll, applied)
            rows.append((roll.title, applied.words, undo and undo._replace(id=f"unhit-{roll.pk}")))
    return rows
