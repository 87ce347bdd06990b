"""A foe that is not in the rulebook, as JSON: from a request, a file or a GM."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, StrictInt, model_validator

from rules.darksun.engine import effects as fx
from rules.darksun.engine.rulebook import Adversary, AdversaryAttack, HasEffects
from rules.engine.entries import NUMBER, Slug, as_slug
from rules.engine.play import MAX_HARM, Count

AS_SLUG = BeforeValidator(lambda value: as_slug(value) if isinstance(value, str) else value)
SILHOUETTE = re.compile(r"silhouette ([0-9])", re.IGNORECASE)  # files give it as an ability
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
    spell: bool = False

    def attack(self) -> AdversaryAttack:
        qualities = {slug: rating for slug, rating in self.qualities.items() if rating != 0}
        tidied = {"critical": self.critical or None, "qualities": qualities, "empowered": {}}
        return AdversaryAttack.model_validate(vars(self) | tidied)


class Ability(Shape):
    name: str = ""
    text: str = ""

    @model_validator(mode="before")
    @classmethod
    def _may_be_only_a_name(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {"name": str(given)}
        return given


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
    abilities: list[Ability] = []

    def adversary(self) -> Adversary:
        abilities = (HasEffects(slug=str(n), **vars(e)) for n, e in enumerate(self.abilities))
        sizes = (SILHOUETTE.fullmatch(each.name) for each in self.abilities)
        return Adversary.model_construct(
            slug="",
            name=self.name[:200],
            tier=self.type,
            soak=self.soak,
            wounds=self.wounds,
            strain=self.strain,
            melee_defense=self.defenses.melee,
            ranged_defense=self.defenses.ranged,
            magic_defense=0,
            psionic_defense=0,
            silhouette=next((int(found[1]) for found in sizes if found), None),
            skills={as_slug(slug): rank or 0 for slug, rank in self.skills.items()},
            talents={slug: 1 if rank is None else rank for slug, rank in self.talents.items()},
            abilities={each.slug: each for each in abilities},
            attacks=tuple(each.attack() for each in self.attacks),
            **vars(self.characteristics),
        )
