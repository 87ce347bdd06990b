"""Whether the build of a ready-made character holds under a rulebook."""

from typing import Any

from rules.engine.catalog import Fault, offered
from rules.engine.draft import stamped
from rules.engine.entries import Raw
from rules.engine.problems import listed
from rules.engine.ready_made import TABLE, Build, as_file
from rules.engine.salvage import salvage
from rules.games import Game, HasReadyMades


class Unfit(Exception):
    """A build that cannot be offered. The message names the cause."""


def fitted(game: Game, book: Any, build: Build) -> Build:
    """The build as a new player gets it: at today's prices, or if need be at those it recorded."""
    at_todays_prices = build | {"ledger": [_without(raw, "listed") for raw in build["ledger"]]}
    try:
        return _checked(game, book, at_todays_prices)
    except Unfit:
        return _checked(game, book, build)


def recorded(game: Game, book: Any, build: Build) -> Build:
    """The build as the catalog keeps it: each entry says what it bought, and at what price."""
    assert isinstance(game, HasReadyMades)
    build = fitted(game, book, build)
    draft = game.draft_of(book, build["ledger"])
    return build | {"ledger": [draft.recorded(line) for line in draft.lines]}


def broken(game: Game, book: Any) -> list[Fault]:
    """The ready-mades that these rules would withhold. They do not stop a release."""
    if not isinstance(game, HasReadyMades):
        return []
    found = []
    for slug, each in offered(book.ready_mades).items():
        try:
            fitted(game, book, each.build)
        except Unfit as cause:
            message = f"The ready-made {each.name} is not offered until it is mended. {cause}"
            found.append(Fault(message, TABLE, slug))
    return found


def _checked(game: Game, book: Any, build: Build) -> Build:
    assert isinstance(game, HasReadyMades)
    if problems := game.check(book, as_file(game.slug, build)).problems:
        raise Unfit(problems[0].message)  # later ones often only follow from the first
    draft = salvage(game.draft_of(book, []), map(stamped, build["ledger"])).draft
    if not draft.finished:
        missing = draft.build.missing().values()
        needs = f" It still needs {listed(missing)}." if missing else ""
        raise Unfit(f"Its creation is not finished.{needs}")
    kept = (line for line in draft.lines if line.entry.stands(draft.build))
    if retired := [each.name for line in kept for each in draft.retired_in(line)]:
        raise Unfit(f"It has {retired[0]}, which is retired.")
    return build | {"ledger": [_without(raw, "uid") for raw in draft.ledger]}


def _without(raw: Raw, unwanted: str) -> Raw:
    return {key: value for key, value in raw.items() if key != unwanted}
