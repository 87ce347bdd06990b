"""Numbers and short facts in words, for any page."""

from fractions import Fraction
from typing import NamedTuple
from unicodedata import combining, normalize

SPELLINGS = (("armour", "armor"), ("defence", "defense"), ("manoeuvre", "maneuver"), ("iz", "is"))


class Fact(NamedTuple):
    """A few words on an entry. With a `term`, a tap explains them."""

    words: str
    term: str = ""


def mixed_number(amount: int | Fraction) -> str:
    whole, rest = divmod(amount, 1)
    return f"{whole or ''} {rest}".strip() if rest else str(whole)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def folded(text: str) -> str:
    """For searching: without case, accents, apostrophes or the two books' different spellings."""
    plain = (c for c in normalize("NFKD", text.casefold()) if not combining(c) and c not in "'’")
    text = "".join(plain).replace("-", " ")
    for one, other in SPELLINGS:
        text = text.replace(one, other)
    return text
