"""The buttons that the fight's page and the sheet's panel share."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from characters.display.controls import Control, quiet
from characters.parties.fights.stage import Stage
from rules.engine.scenes import Fighter


class Link(NamedTuple):
    id: str
    text: str
    spoken: str
    url: str


def initiative_controls(stage: Stage, fighter: Fighter) -> list[Control]:
    ways, id_ = stage.fights.initiative_ways(fighter) | {"": "Type it"}, fighter.id
    return [
        quiet(
            f"initiative-{id_}-{slug or 'typed'}",
            text,
            f"for {fighter.name}",
            action="initiative",
            id=id_,
            skill=slug,
        )
        for slug, text in ways.items()
    ]


def roll_url(page: str, query: dict[str, Any], at: str) -> str:
    return f"{page}?{urlencode(query | {'at': at}, True)}"
