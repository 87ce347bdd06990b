"""A sheet in a form common to all games, from which the PDF and the Markdown are made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

TOKEN = re.compile(r"\[([a-z-]+)\]")
MOST_BOXES = 200  # drawn for one track; an editor's slip could otherwise ask for millions


class Drawn(str):
    """Text in which a token such as [boost] is a symbol. Never used for a player's text."""

    @property
    def spoken(self) -> str:
        """The text with each run of symbols in words, as in "2 ability, 1 boost"."""

        def words(run: re.Match[str]) -> str:
            groups = groupby(TOKEN.findall(run[0]))
            return ", ".join(f"{len(list(same))} {name}" for name, same in groups)

        return re.sub(rf"(?:{TOKEN.pattern})+", words, self)


class Rating(NamedTuple):
    name: str
    value: str
    aside: str = ""


class Track(NamedTuple):
    """Boxes for damage. `marks` has a "/" or an "x" for each box that is filled."""

    name: str
    boxes: int
    marks: str = ""
    aside: str = ""


class Skill(NamedTuple):
    name: str
    aside: str
    rank: int
    roll: str = ""
    marked: bool = False


class Section(NamedTuple):
    """A table; or with no `columns`, entries that each have a heading, an aside and a text."""

    title: str
    rows: Sequence[Sequence[str]]
    columns: Sequence[tuple[str, int]] = ()  # each heading, and its share of the width
    vital: bool = False  # the Markdown gives its whole rows, and not only their names
    brief: bool = True  # the Markdown includes this section
    lines: int = 0  # how many empty lines a blank sheet gives it


class Box(NamedTuple):
    name: str
    price: str
    row: int
    column: int
    span: int
    owned: bool


class Chart(NamedTuple):
    """A talent or power tree. A link is two indexes into `boxes`, the upper or left box first."""

    name: str
    boxes: Sequence[Box]
    links: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Dossier:
    accent: str  # the game's colour
    ratings: Sequence[Rating]
    figures: Sequence[Rating]
    tracks: Sequence[Track]
    skills: dict[str, list[Skill]]
    skill_key: str
    sections: Sequence[Section]
    charts: Sequence[Chart] = ()
