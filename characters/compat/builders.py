"""A game written as one class, as in 0.1.0. `register` splits it into today's parts."""

from random import Random
from types import SimpleNamespace
from typing import Any, Self

from characters import builder, games
from characters.builder import Change, Context, D
from characters.display.controls import undo_control
from characters.display.shop import ShopRow
from characters.games import Export, GamePages, Progress, Step, open_character
from characters.models import Character
from characters.parties.tables import TABLES
from rules.engine.entries import Raw
from rules.engine.play import MAX_HARM, Count, reverted
from rules.engine.play import Stored as Play
from rules.engine.undo import recorded

Ware = ShopRow


def hurt(play: Play, words: str, entry: str = "", **values: Any) -> Play:
    return recorded(play, play | values, words, entry, None)


class Builder(builder.Builder[D]):
    @classmethod
    def _stand_in(cls, book: Any, ledger: list[Raw]) -> Self:
        """For the methods that such a game has on a character, and that need none."""
        stand_in = cls.__new__(cls)
        stand_in.book, stand_in.character = book, Character(ledger=ledger)
        return stand_in

    @classmethod
    def draft_of(cls, book: Any, ledger: list[Raw]) -> D:
        return cls._stand_in(book, ledger).open_draft()

    def open_draft(self) -> D:
        raise NotImplementedError

    @property
    def play(self) -> Play:
        return dict(self.character.play)

    state = play

    @property
    def pending(self) -> list[Any]:
        return self.wizard.pending

    @property
    def creation_dice(self) -> Random:
        return self.character.creation_dice()

    def template(self, name: str) -> str:
        return games.game_of(self).template(name)

    def play_after(self, draft: D, play: Play) -> Play:
        return play

    def entered(self, change: Change) -> Change:
        return change


def register(old: Any) -> None:
    def fitted(draft: Any, play: Play) -> Any:
        return old._stand_in(getattr(draft, "book", None), draft.ledger).play_after(draft, play)

    table = TABLES[old.game] = old.table
    parts: Any = SimpleNamespace(
        **{name: getattr(old, name) for name in ("headings", "progress", "summary", "numbers")},
        steps=lambda character: character.steps,
        whole_sheet=getattr(old, "whole_sheet", old.numbers),
        chances=getattr(old, "chances", lambda character: {}),
        play_shapes=old.play_shapes,
        figures=table.figures,
        fitted=fitted,
        entered=old.entered,
        not_restored=lambda character, draft, play: [],
        unspent=getattr(old, "unspent", lambda character, roll: roll),
    )
    table.housed = getattr(table, "housed", lambda draft, rules: draft)
    same = ("title", "pitch", "credit", "advisor", "roller", "actions", "pages", "sheet_context")
    game = GamePages(
        **{name: getattr(old, name) for name in (*same, "dossier")},
        **dict.fromkeys(("wizard", "tracker", "comparer"), parts),
        slug=old.game,
        builder=old,
        house=table,
        exports=getattr(old, "exports", {}),
    )
    games.register(game)
