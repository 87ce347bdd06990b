"""Reading a request, and the foes and character files in it."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from rules.darksun.engine.combat.fighters import Hero
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.play.stat_blocks import StatBlock
from rules.darksun.engine.play.state import State
from rules.darksun.engine.rulebook import Adversary, Rulebook
from rules.darksun.engine.sheet import Sheet
from rules.engine.entries import as_slug
from rules.engine.files import CharacterFile
from rules.engine.problems import Code, Refusal, find

OpenFile = Callable[[Any], tuple[Rulebook, CharacterFile]]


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


def hero_of(role: str, book: Rulebook, file: CharacterFile) -> Hero:
    run, state = replay(book, file.ledger), State.of_file(file.extras)
    sheet = Sheet(run.build, state.equipped, state.status(run.build))
    if problems := run.problems + sheet.loadout.problems:
        raise Refusal(
            Code.REQUIREMENT, f"The {role} is not a legal character. {problems[0].message}"
        )
    return Hero(role, file.name or f"The {role}", sheet, state)
