"""How Dark Sun's structured fields are written as text."""

from typing import Any

from rules.darksun import models
from rules.darksun.editing import labels
from rules.darksun.engine import ratings
from rules.models import CatalogEntry, CatalogRow
from rules.notations import BUILD, LINES, TABLE, WORDS, Notation, pieces


def names(model: type[CatalogEntry]) -> dict[str, str]:
    return dict(model.objects.values_list("slug", "name"))


def _read_rated_by(text: str) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for piece in pieces(text):
        quality, _, skill = (each.strip() for each in piece.partition(" by "))
        slug = ratings.slug_for(names(models.Quality), quality, "quality")
        found[slug] = ratings.slug_for(names(models.Skill), skill, "skill") if skill else None
    return found


def _write_rated_by(value: dict[str, str | None]) -> str:
    known = names(models.Skill) | names(models.Quality)
    return ", ".join(" by ".join(known.get(s, s) for s in pair if s) for pair in value.items())


def _read_parts(text: str) -> list[dict[str, Any]]:
    found = ratings.read(names(models.Quality), text)
    return [{"quality": slug, "rating": rating} for slug, rating in found.items()]


RATINGS = Notation(
    lambda value: ratings.written(names(models.Quality), value),
    lambda text: ratings.read(names(models.Quality), text),
    "Such as: Pierce 2, Knockdown",
)
QUALITY_PARTS = Notation(
    lambda rows: RATINGS.write({r["quality"]: r["rating"] for r in rows}), _read_parts
)
RATED_BY = Notation(
    _write_rated_by, _read_rated_by, "Each with any skill that rates it: Burn by Education, Sunder"
)
BY_NAME = {
    **dict.fromkeys(("use_for", "not_for", "roleplaying"), LINES),
    **dict.fromkeys(("spellings", "given_names", "surnames", "excludes", "links"), WORDS),
    **dict.fromkeys(("tags", "uncertain_tags", "fits_tags"), WORDS),
    "qualities": RATINGS,
    "empowered": RATINGS,
    "table": TABLE,
    "build": BUILD,
    "effects": Notation(lambda effects: "; ".join(map(labels.in_words, effects))),
    "attack": Notation(lambda attack: labels.in_words(attack) if attack else ""),
}


def of(model: type[CatalogRow], field: str) -> Notation | None:
    if field == "qualities" and model in (models.Weapon, models.Armour):
        return QUALITY_PARTS
    return RATED_BY if (model, field) == (models.SpellEffect, "qualities") else BY_NAME.get(field)
