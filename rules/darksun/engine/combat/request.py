"""One attack, asked for in JSON: `athas attack` and the API. docs/api.md has the format."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, ValidationError, model_validator

from rules.darksun.engine import effects as fx
from rules.darksun.engine.combat import aiming, hits
from rules.darksun.engine.combat.fighters import Enemy, Fighter, Hero
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.adversaries import MAX_GROUP
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.results import from_net
from rules.darksun.engine.play.fights import Combatant
from rules.darksun.engine.play.state import State
from rules.darksun.engine.rulebook import Adversary, AdversaryAttack, Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.entries import NUMBER, Slug, as_slug
from rules.engine.files import CharacterFile
from rules.engine.play import MAX_HARM, Count
from rules.engine.problems import Code, Refusal, find, listed, quoted

OpenFile = Callable[[Any], tuple[Rulebook, CharacterFile]]
AS_SLUG = BeforeValidator(lambda value: as_slug(value) if isinstance(value, str) else value)
Rating = Annotated[StrictInt, Field(ge=0, le=99), NUMBER]
Net = Annotated[StrictInt, Field(ge=-MAX_HARM, le=MAX_HARM), NUMBER]
Band = Annotated[fx.Range, AS_SLUG]
MOST_LISTED = 200  # of a stat block's skills, talents, attacks or qualities
Ratings = Annotated[dict[str, Rating | None], Field(max_length=MOST_LISTED)]
POOL = ("ability", "proficiency", "boost", "difficulty", "challenge", "setback")
UNARMED = ("", "unarmed")


class Shape(BaseModel, defer_build=True):
    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}


class Line(Shape):
    name: str = "Attack"
    skill: Slug
    damage: Count
    critical: Rating | None = None
    range: Band
    qualities: Ratings = {}

    def attack(self) -> AdversaryAttack:
        qualities = {slug: rating for slug, rating in self.qualities.items() if rating != 0}
        tidied = {"critical": self.critical or None, "qualities": qualities, "empowered": {}}
        return AdversaryAttack.model_validate(vars(self) | tidied)


class Defenses(Shape):
    melee: Rating = 0
    ranged: Rating = 0


class Characteristics(Shape):
    brawn: Rating
    agility: Rating
    intellect: Rating
    cunning: Rating
    willpower: Rating
    presence: Rating


class StatBlock(Shape):
    name: str = "The foe"
    type: Annotated[Literal["minion", "rival", "nemesis"], AS_SLUG]
    soak: Count
    wounds: Count
    strain: Count | None = None
    characteristics: Characteristics
    defenses: Defenses = Field(default_factory=Defenses)
    talents: Ratings = {}
    skills: Ratings = {}
    attacks: Annotated[list[Line], Field(max_length=MOST_LISTED)] = []

    def adversary(self) -> Adversary:
        return Adversary.model_construct(
            slug="",
            name=self.name[:200],
            tier=self.type,
            soak=self.soak,
            wounds=self.wounds,
            strain=self.strain,
            melee_defense=self.defenses.melee,
            ranged_defense=self.defenses.ranged,
            silhouette=None,
            skills={slug: rank or 0 for slug, rank in self.skills.items()},
            talents={slug: 1 if rank is None else rank for slug, rank in self.talents.items()},
            abilities={},
            attacks=tuple(each.attack() for each in self.attacks),
            **vars(self.characteristics),
        )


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
    asked = _read(Request, data)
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


def _read(shape: type[Any], data: object, *inside: str) -> Any:
    try:
        return shape.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
        key = repr(".".join(str(part)[:40] for part in (*inside, *error["loc"])))
        if error["type"] == "missing":
            raise Refusal(Code.BAD_CHOICE, f"The request needs {key}.") from None
        cause = "should be an object" if error["type"] == "model_type" else error["msg"]
        raise Refusal(Code.BAD_CHOICE, f"{key} {cause.removeprefix('Input ')}.") from None


def _fighter(book: Rulebook, role: str, asked: Someone, open_file: OpenFile) -> Fighter:
    if (asked.character is None) == (asked.foe is None):
        raise Refusal(Code.BAD_CHOICE, f"{role!r} needs either 'character' or 'foe'.")
    if asked.character is not None:
        return _hero(role, *open_file(asked.character))
    if isinstance(asked.foe, str):
        adversary = find(book.adversaries, as_slug(asked.foe), "adversary")
    else:
        adversary = _read(StatBlock, asked.foe, role, "foe").adversary()
    if asked.number > 1 and adversary.tier != "minion":
        message = f"Only minions come in groups, so the 'number' of {adversary.name} must be 1."
        raise Refusal(Code.BAD_CHOICE, message)
    combatant = Combatant.of(adversary, asked.number)
    combatant.wounds, combatant.strain = asked.wounds, asked.strain
    return Enemy(role, book, combatant, adversary)


def _hero(role: str, book: Rulebook, file: CharacterFile) -> Hero:
    run, state = replay(book, file.ledger), State.of_file(file.extras)
    sheet = Sheet(run.build, state.equipped, state.status(run.build))
    if problems := run.problems + sheet.loadout.problems:
        raise Refusal(
            Code.REQUIREMENT, f"The {role} is not a legal character. {problems[0].message}"
        )
    return Hero(role, file.name or f"The {role}", sheet, state)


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
