"""A stat block for forums and chat."""

import re
from typing import Any

from characters.builder import Builder
from characters.display.dossier import Drawn, Section
from characters.games import game_of

MARKUP = re.compile(r"[\\`*_\[\]<>|~#&]")


def _text(text: str) -> str:
    words = text.spoken.rstrip("*") if isinstance(text, Drawn) else text
    # A joiner after @ keeps a name from calling everyone in a chat.
    return MARKUP.sub(r"\\\g<0>", " ".join(words.split())).replace("@", "@\u2060")


def stat_block(builder: Builder[Any]) -> str:
    game = game_of(builder)
    dossier = game.dossier(builder)
    skills = [
        f"{_text(each.name)} {each.rank}" + (f" ({_text(each.roll)})" if each.roll else "")
        for group in dossier.skills.values()
        for each in group
        if each.rank
    ]
    numbers = [
        [(each.name, each.value) for each in dossier.ratings],
        [(e.name, str(e.boxes)) for e in dossier.tracks]
        + [(each.name, each.value) for each in dossier.figures],
    ]
    blocks = [
        f"## {_text(str(builder.character))}",
        f"*{_text(builder.concept)} ({game.title})*",
        *(" · ".join(f"**{_text(name)}** {value}" for name, value in row) for row in numbers),
        f"**Skills:** {', '.join(skills)}" if skills else "",
        *(_section(each) for each in dossier.sections if each.rows and each.brief),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(section: Section) -> str:
    if not section.vital:
        return f"**{section.title}:** {', '.join(_text(row[0]) for row in section.rows)}"
    lines = [f"**{section.title}:**", ""]
    for name, *cells in section.rows:
        told = zip(section.columns[1:], cells, strict=True)
        facts = (f"{heading.lower()} {_text(cell)}" for (heading, _), cell in told if cell)
        lines.append(f"- **{_text(name)}**: {'; '.join(facts)}")
    return "\n".join(lines)
