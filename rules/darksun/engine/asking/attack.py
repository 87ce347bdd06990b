"""One attack, asked for in JSON: `athas attack` and the API. docs/api.md has the format."""

from typing import Annotated, Any

from pydantic import Field, StrictInt

from rules.darksun.engine.asking.shapes import OpenFile, adversary_of, hero_of, read
from rules.darksun.engine.combat import aiming, hits
from rules.darksun.engine.combat.fighters import Enemy, Fighter, Hero
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import from_net
from rules.darksun.engine.play.fights import Combatant
from rules.darksun.engine.play.stat_blocks import Band, Net, Shape
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.entries import NUMBER, as_slug
from rules.engine.play import Count
from rules.engine.problems import Code, Refusal, listed, quoted

POOL = ("ability", "proficiency", "boost", "difficulty", "challenge", "setback")
UNARMED = ("", "unarmed")


class Someone(Shape):
    character: dict[str, Any] | None = None
    foe: Any = None  # a slug or a StatBlock
    number: Annotated[StrictInt, Field(ge=1, le=MAX_GROUP), NUMBER] = 1
    wounds: Count = 0
    strain: Count = 0
    injuries: Count | None = None


class Attacker(Someone):
    weapon: str | None = None
    attack: Annotated[StrictInt, Field(ge=1), NUMBER] = 1


class Symbols(Shape):
    success: Net = 0
    advantage: Net = 0
    triumph: Count = 0
    despair: Count = 0
    failure: Count = 0
    threat: Count = 0


class Request(Shape):
    attacker: Attacker
    target: Someone
    range: Band
    result: Symbols | None = None


def answer(book: Rulebook, data: dict[str, Any], open_file: OpenFile) -> dict[str, Any]:
    """`open_file` reads a character file, and finds the rules that it names."""
    asked = read(Request, data)
    attacker = _fighter(book, "attacker", asked.attacker, open_file)
    target = _fighter(book, "target", asked.target, open_file)
    check = aiming.attacking(_check(attacker, asked), target, asked.range)
    check.check()
    answered: dict[str, Any] = {"pool": {die: check.hand[die] for die in POOL}}
    if asked.result is None:
        return answered
    net = asked.result
    success, advantage = net.success - net.failure, net.advantage - net.threat
    result = from_net(check, success, advantage, net.triumph, net.despair)
    hit = hits.hit_of(result, target)
    critical = hits.critical_bonus(result, target, asked.target.injuries)
    outcome = {"hit": bool(hit), "damage": hit.damage if hit else 0, "wounds": 0, "strain": 0}
    if hit:
        outcome[hit.track] = hit.taken
        target.suffer(hit.track, hit.taken)
    more = {"critical": critical.value if critical else None, "breaks": hits.can_break(result)}
    standing = {"standing": target.standing} if isinstance(target, Enemy) else {}
    return answered | {"outcome": outcome | more | standing}


def _fighter(book: Rulebook, role: str, asked: Someone, open_file: OpenFile) -> Fighter:
    if (asked.character is None) == (asked.foe is None):
        raise Refusal(Code.BAD_CHOICE, f"{role!r} needs either 'character' or 'foe'.")
    if asked.character is not None:
        return hero_of(role, *open_file(asked.character))
    adversary = adversary_of(book, asked.foe, role, "foe")
    if asked.number > 1 and adversary.tier != "minion":
        message = f"Only minions come in groups, so the 'number' of {adversary.name} must be 1."
        raise Refusal(Code.BAD_CHOICE, message)
    combatant = Combatant.of(adversary, asked.number)
    combatant.wounds, combatant.strain = asked.wounds, asked.strain
    return Enemy(role, book, combatant, adversary)


def _check(attacker: Fighter, asked: Request) -> Check:
    apart = asked.range != aiming.ENGAGED
    if isinstance(attacker, Hero):
        id_ = _weapon(attacker.sheet, asked.attacker.weapon or "")
        thrown = apart and any(each.id == id_ and each.thrown for each in attacker.sheet.attacks)
        return checks.attack_check(attacker.sheet, id_, thrown)
    assert isinstance(attacker, Enemy)
    place, listed_attacks = asked.attacker.attack, len(attacker.adversary.attacks)
    if attacker.out:
        raise Refusal(Code.REQUIREMENT, f"{attacker.name} is out of the fight, so cannot attack.")
    if place > listed_attacks:
        message = f"{attacker.name} has no attack {quoted(place)}: it lists {listed_attacks}."
        raise Refusal(Code.UNKNOWN, message)
    return attacker.sheet.attack_check(str(place), thrown=apart)


def _weapon(sheet: Sheet, asked: str) -> str:
    """The id that was meant, which may be in another letter case; "" for bare hands."""
    ids = [each for each in sheet.own_attacks if each]
    alike = [each for each in ids if as_slug(each) == as_slug(asked)]
    if asked in ids or len(alike) == 1:
        return asked if asked in ids else alike[0]
    if as_slug(asked) in UNARMED:
        return ""
    has = listed([*map(quoted, ids[:10]), "'unarmed'"], "or")
    raise Refusal(Code.UNKNOWN, f"The attacker has no weapon {quoted(asked)}. Use {has}.")
