"""Sheets as PDF. All text reaches sheet.typ as JSON, so none of it is ever read as markup."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from characters.builder import Builder
from characters.details import TEXTS, texts
from characters.display import symbols
from characters.display.dossier import MOST_BOXES, TOKEN, Dossier, Drawn, Rating, Skill, Track
from characters.files.portraits import data_url
from characters.games import Ruleset, game_of, open_character
from characters.pdf.press import Press

PRESS = Press()
PAPERS = {"a4": "a4", "letter": "us-letter"}
INK = "#251a16"
BLANK_BOXES = 25
MOST_LINES = 1000  # of one text
STORY = ("appearance", "background", "notes")
UNBROKEN = re.compile(r"\S{25,}")
UNPRINTABLE = re.compile("[\0-\b\v-\x1f\x7f-\x9f]")

Page = dict[str, Any]


def sheet(builder: Builder[Any], portrait: bytes = b"", notes: bool = True) -> Page:
    written = texts(builder.character) | ({} if notes else {"notes": ""})
    about = (builder.concept, written["pronouns"], written["age"] and f"age {written['age']}")
    return _page(builder, game_of(builder).dossier(builder), portrait) | {
        "name": _plain(str(builder.character)),
        "about": _plain(" · ".join(filter(None, about))),
        "story": [(TEXTS[key].label, _story(key, written[key])) for key in STORY if written[key]],
    }


def _story(key: str, text: str) -> str:
    """Lines past MOST_LINES are joined, since each extra page is slow to lay out."""
    *lines, rest = text[: TEXTS[key].max_length].split("\n", MOST_LINES)
    return _plain("\n".join([*lines, _one_line(rest)]))


def _one_line(text: str) -> str:
    return " ".join(text.splitlines())


def blank(rules: Ruleset) -> Page:
    """The sheet of a new character, with its numbers left out for filling in by hand."""
    builder = open_character(rules.new_character())
    full = rules.game.dossier(builder)
    empty = replace(
        full,
        ratings=[Rating(each.name, "") for each in full.ratings],
        figures=[Rating(each.name, "") for each in full.figures],
        tracks=[Track(each.name, BLANK_BOXES, "", each.aside) for each in full.tracks],
        skills={g: [Skill(e.name, e.aside, 0) for e in rows] for g, rows in full.skills.items()},
        sections=[each._replace(rows=()) for each in full.sections],
    )
    return _page(builder, empty, b"") | {"blank": True, "name": "", "about": "", "story": []}


def render(pages: Iterable[Page], title: str, paper: str = "a4") -> bytes:
    document = {"title": _plain(title), "paper": PAPERS[paper], "sheets": list(pages)}
    return PRESS.pdf(json.dumps(document | {"most_boxes": MOST_BOXES}))


def _page(builder: Builder[Any], dossier: Dossier, portrait: bytes) -> Page:
    game, used = builder.game, set[str]()

    def data(value: Any) -> Any:
        match value:
            case Drawn():
                return [piece(*each) for each in enumerate(TOKEN.split(value.strip())) if each[1]]
            case str():
                return _plain(_one_line(value))
            case dict():
                return {key: data(each) for key, each in value.items()}
            case tuple() if hasattr(value, "_asdict"):
                return data(value._asdict())
            case list() | tuple():
                return [data(each) for each in value]
        return value

    def piece(place: int, text: str) -> object:
        if place % 2 and symbols.is_drawn(game, text):
            used.add(text)
            return {"symbol": text}
        return f"[{text}]" if place % 2 else _plain(text)

    page: Page = data(vars(dossier))
    emblem = symbols.emblem_of(game, builder.origin)
    return page | {
        "game": game_of(builder).title,
        "blank": False,
        "picture": _framed(portrait) or symbols.standalone(game, emblem, dossier.accent),
        "portrait": bool(portrait),
        "symbols": {name: symbols.standalone(game, name, INK) for name in used},
    }


def _framed(jpeg: bytes) -> str:
    """A JPEG wrapped in an SVG, since Typst's inputs can only be text."""
    if not jpeg:
        return ""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><image width="1" height="1"'
        f' preserveAspectRatio="xMidYMin slice" href="{data_url(jpeg)}"/></svg>'
    )


def _plain(text: str) -> str:
    """Text without control characters, and with break points in very long words."""

    def breakable(word: re.Match[str]) -> str:
        return re.sub(r"(.{6})(?![\u0300-\u036f\u200d\ufe0f])", "\\1\u200b", word[0])

    return UNBROKEN.sub(breakable, UNPRINTABLE.sub("", text))
