"""The fight's page. Players see the initiative order; only a GM sees the foes."""

from django.http import QueryDict

from characters.builder import Context
from characters.darksun.display.rows import shown_pool
from characters.darksun.party import destiny
from characters.darksun.party.fight_actions import fight_of
from characters.display.controls import Control, act, quiet
from characters.display.meters import Meter
from characters.parties.visits import Visit
from rules.darksun.engine.dice.adversaries import MAX_GROUP
from rules.darksun.engine.play.fights import Combatant
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.catalog import offered
from rules.engine.play import MAX_HARM


def context(visit: Visit, query: QueryDict) -> Context:
    fight, book = fight_of(visit), visit.book
    rollers = {
        str(e.character.pk): str(e.character)
        for e in visit.builders
        if e.origin and (visit.gm or visit.owns(e))
    }
    rollers |= {id_: foe.label for id_, foe in fight.foes.items() if visit.gm}
    slots = []
    for id_ in fight.order:
        drop = act(action="drop", id=id_, slot=1)
        slots.append({"id": id_, "slot": fight.slots[id_], "now": id_ == fight.turn, "drop": drop})
    unrolled = [(id_, name) for id_, name in rollers.items() if id_ not in fight.slots]
    shown = destiny.context(visit) | {
        "round": fight.round,
        "slots": slots,
        "unrolled": [(id_, name, _initiative(book, id_, name)) for id_, name in unrolled],
    }
    if not visit.gm:
        return shown
    seen = f"{fight.round} {fight.turn}".strip()
    back = quiet("last-turn", "‹ Back", "a slot", action="turn", back=1, seen=seen)
    text = "Next slot ›" if fight.round else "Begin"
    onward = Control(
        "next-turn", act(action="turn", seen=seen), text, "", "finish", locked=not slots
    )
    return shown | {
        "foes": [_foe(book, id_, each) for id_, each in fight.foes.items()],
        "turns": (back._replace(locked=not fight.round), onward),
        "adversaries": offered(book.adversaries).values(),
        "max_group": MAX_GROUP,
        "max_harm": MAX_HARM,
    }


def _initiative(book: Rulebook, id_: str, name: str) -> list[Control]:
    ways = {slug: book.skills[slug].name for slug in book.core.initiative_skills} | {"": "Type it"}
    controls = []
    for slug, text in ways.items():
        button = f"initiative-{id_}-{slug or 'typed'}"
        controls.append(quiet(button, text, f"for {name}", action="initiative", id=id_, skill=slug))
    return controls


def _foe(book: Rulebook, id_: str, combatant: Combatant) -> Context:
    foe, adversary = combatant.foe(book), book.adversaries[combatant.adversary]
    standing = combatant.standing(adversary)
    left = f"{standing} of {combatant.number} standing" if combatant.number > 1 else ""
    tracks = [("wounds", combatant.wounds, adversary.wounds * combatant.number)]
    tracks += [("strain", combatant.strain, adversary.strain)] if adversary.strain else []
    meters = []
    for track, value, most in tracks:
        sends = {"action": "hurt-foe", "id": id_, "strain": "1" if track == "strain" else ""}
        spoken = f"{track} for {combatant.label}"
        meters.append(Meter.of(f"{id_}-{track}", track.title(), spoken, value, most, **sends))
    query = {"foe": adversary.slug, "group": foe.size, "from": "fight"}
    query |= {"label": combatant.label} if combatant.label != adversary.name else {}
    return {
        "id": id_,
        "label": combatant.label,
        "adversary": adversary,
        "state": left if standing else "Down",
        "meters": meters,
        "attacks": [
            shown_pool(a.name, a.pool, "../roll/", **query, attack=a.id)
            for a in foe.attacks.values()
        ],
        "skills": [
            shown_pool(foe.pools[s].skill.name, foe.pools[s], "../roll/", **query, skill=s)
            for s in adversary.skills
        ],
        "size": foe.size,
    }
