"""How Iroas's structured fields are written as text."""

from rules.models import CatalogRow
from rules.notations import BUILD, LINES, WORDS, Notation, pieces


def _read_scale(text: str) -> dict[str, str]:
    scale = {}
    for line in pieces(text, "\n"):
        rating, _, meaning = (each.strip() for each in line.partition(":"))
        if not (rating.isdecimal() and len(rating) < 3 and meaning):
            raise ValueError(f"“{line[:80]}” should be a rating, a colon and its meaning.")
        scale[str(int(rating))] = meaning
    return scale


SCALE = Notation(
    lambda scale: "\n".join(f"{rating}: {meaning}" for rating, meaning in scale.items()),
    _read_scale,
    "One to a line, as in “3: average”.",
    lines=True,
)
BY_NAME = {
    "attribute_scale": SCALE,
    "level_meanings": LINES,
    "spellings": WORDS,
    "given_names": WORDS,
    "build": BUILD,
}


def of(model: type[CatalogRow], field: str) -> Notation | None:
    return BY_NAME.get(field)
