"""The parts of a request: a stat block, and a character file."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, ValidationError, model_validator

from rules.darksun.engine import effects as fx
from rules.darksun.engine.combat.fighters import Hero
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.play.state import State
from rules.darksun.engine.rulebook import Adversary, AdversaryAttack, Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.entries import NUMBER, Slug, as_slug
from rules.engine.files import CharacterFile
from rules.engine.play import MAX_HARM, Count
from rules.engine.problems import Code, Refusal, find

OpenFile = Callable[[Any], tuple[Rulebook, CharacterFile]]
AS_SLUG = BeforeValidator(lambda value: as_slug(value) if isinstance(value, str) else value)
MAX_RATING = 99
Rating = Annotated[StrictInt, Field(ge=0, le=MAX_RATING), NUMBER]
Net = Annotated[StrictInt, Field(ge=-MAX_HARM, le=MAX_HARM), NUMBER]
Band = Annotated[fx.Range, AS_SLUG]
MOST_LISTED = 200  # of a stat block's skills, talents, attacks or qualities
Ratings = Annotated[dict[str, Rating | None], Field(max_length=MOST_LISTED)]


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


def read(shape: type[Any], data: object, *inside: str) -> Any:
    try:
        return shape.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
        key = repr(".".join(str(part)[:40] for part in (*inside, *error["loc"])))
        if error["type"] == "missing":
            raise Refusal(Code.BAD_CHOICE, f"The request needs {key}.") from None
        cause = "should be an object" if error["type"] == "model_type" else error["msg"]
        raise Refusal(Code.BAD_CHOICE, f"{key} {cause.removeprefix('Input ')}.") from None


def adversary_of(book: Rulebook, given: object, *inside: str) -> Adversary:
    """`given` is a slug or a stat block, at the keys `inside` of its request."""
    if isinstance(given, str):
        return find(book.adversaries, as_slug(given), "adversary")
    block: StatBlock = read(StatBlock, given, *inside)
    return block.adversary()


def hero_of(role: str, book: Rulebook, file: CharacterFile, unhurt: bool = False) -> Hero:
    run, state = replay(book, file.ledger), State.of_file(file.extras)
    state = State(equipped=state.equipped, set_down=state.set_down) if unhurt else state
    sheet = Sheet(run.build, state.equipped, state.status(run.build))
    if problems := run.problems + sheet.loadout.problems:
        raise Refusal(
            Code.REQUIREMENT, f"The {role} is not a legal character. {problems[0].message}"
        )
    return Hero(role, file.name or f"The {role}", sheet, state)
