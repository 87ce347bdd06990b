"""The dice that creation rolls, and the names that it suggests."""

from collections.abc import Iterable
from random import Random

from rules.darksun.engine.rulebook import Race, Rolled, Rulebook
from rules.engine.catalog import offered


def pocket_money(book: Rulebook, dice: Random) -> int:
    core = book.core
    return sum(dice.randint(1, core.pocket_money_sides) for _ in range(core.pocket_money_dice))


def motivations(book: Rulebook, dice: Random) -> list[str]:
    """Roll a d10 for the category, then a d100 in it. If the d10 gives none, draw two."""
    categories = _coming_up(book.motivation_categories.values(), dice.randint(1, 10))
    if not categories:
        categories = dice.sample(list(offered(book.motivation_categories)), 2)
    rolled = []
    for category in categories:
        table = (row for row in book.motivations.values() if row.category == category)
        rolled += _coming_up(table, dice.randint(1, 100))
    return rolled


def wild_talent(book: Rulebook, dice: Random) -> str | None:
    roll = dice.randint(1, 8) + dice.randint(1, 8)
    return next(iter(_coming_up(book.wild_talents.values(), roll)), None)


def names(book: Rulebook, race: Race, dice: Random, count: int) -> list[str]:
    given = list(race.given_names)
    if race.borrows_names_from:
        given += book.races[race.borrows_names_from].given_names
    drawn = dice.sample(given, min(count, len(given)))
    return [f"{name} {dice.choice(race.surnames)}" if race.surnames else name for name in drawn]


def _coming_up(table: Iterable[Rolled], roll: int) -> list[str]:
    return [row.slug for row in table if row.comes_up_on(roll) and not row.retired][:1]
