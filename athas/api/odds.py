"""Exact odds, in each game's own dice."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from athas.api.errors import Refused
from rules.games import GAMES, Game

router = Router()


def _offer(game: Game) -> None:
    dice: Any = game.dice

    def odds(request: HttpRequest, query: Query[dice]) -> Any:
        return query.chances()

    router.get(
        f"/{game.slug}",
        response={200: dice.answer, 422: Refused},
        summary=game.name,
        description=dice.__doc__,
        operation_id=f"{game.slug}_odds",
        url_name=f"{game.slug}_odds",
    )(odds)


for each in GAMES.values():
    _offer(each)
