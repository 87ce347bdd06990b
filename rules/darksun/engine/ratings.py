"""Reading and writing item qualities as text, such as “Pierce 2, Knockdown”."""

import re
from collections.abc import Mapping

from rules.darksun.engine.rulebook import Ratings
from rules.engine.wording import folded


def written(names: Mapping[str, str], ratings: Ratings) -> str:
    return ", ".join(f"{names.get(slug, slug)} {n or ''}".strip() for slug, n in ratings.items())


def slug_for(names: Mapping[str, str], words: str, noun: str) -> str:
    for slug, name in names.items():
        if folded(words).split() in (folded(name).split(), folded(slug).split()):
            return slug
    raise ValueError(f"There is no {noun} called “{words[:80]}”.")


def read(names: Mapping[str, str], text: str) -> Ratings:
    ratings: Ratings = {}
    for words in filter(None, map(str.strip, re.split("[,;\n]", text))):
        name = words.rstrip("0123456789")
        if len(words) - len(name) > 2:  # a rating has at most two digits
            name = words
        rating = words.removeprefix(name)
        ratings[slug_for(names, name.strip(), "quality")] = int(rating) if rating else None
    return ratings
