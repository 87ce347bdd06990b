"""The narrative dice: their faces, how a pool is put together, and its exact odds."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.darksun.engine.sheet.pools import Modifier, Pool
from rules.engine.odds import Spread, constant, spread
from rules.engine.problems import Code, Refusal

MAX_DICE = 40
DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
AVERAGE = DIFFICULTIES.index("Average")

Face = tuple[str, ...]
Hand = Counter[str]  # how many of each die to roll, and of each symbol to add to the result

_LETTERS = {
    "S": "success",
    "A": "advantage",
    "!": "triumph",
    "F": "failure",
    "T": "threat",
    "?": "despair",
    "L": "light",
    "D": "dark",
}
FACES: dict[str, tuple[Face, ...]] = {
    die: tuple(tuple(_LETTERS[letter] for letter in face.strip("-")) for face in faces.split())
    for die, faces in {
        "proficiency": "- S S SS SS A SA SA SA AA AA !",
        "ability": "- S S SS A A SA AA",
        "boost": "- - S SA AA A",
        "challenge": "- F F FF FF T T FT FT TT TT ?",
        "difficulty": "- F FF T T T TT FT",
        "setback": "- - F F T T",
        "psionic": "D D D D D D DD L L LL LL LL",
        "lent": "T T T T T T TT S S SS SS SS",  # an ally's psionic die, read as results
    }.items()
}
SYMBOLS = tuple(_LETTERS.values())
UPGRADES = {"ability": "proficiency", "difficulty": "challenge"}

# For each net result of a roll, what each symbol adds to it. Pips are the psionic die's dots.
TALLIES = {
    "success": {"success": 1, "triumph": 1, "failure": -1, "despair": -1},
    "advantage": {"advantage": 1, "threat": -1},
    "triumph": {"triumph": 1},
    "despair": {"despair": 1},
    "light": {"light": 1},
    "dark": {"dark": 1},
    "pip": {"light": 1, "dark": 1},
}


def tally(name: str, symbols: Iterable[str]) -> int:
    return sum([TALLIES[name].get(symbol, 0) for symbol in symbols])


def assemble(pool: Pool, difficulty: int, modifiers: Iterable[Modifier]) -> Hand:
    """Dice are added, then upgraded, then downgraded, and last removed."""
    hand: Hand = Counter(difficulty=difficulty)
    removed: Hand = Counter()
    for each in modifiers:
        if each.amount > 0:
            hand[each.what] += each.amount
        else:
            removed[each.what] += abs(each.amount)
    rank = max(0, pool.rank + hand["rank"] - removed["rank"])
    rating = pool.rating + hand["rating"]
    hand.update(proficiency=min(rating, rank), ability=abs(rating - rank))
    # A check is made easier before its difficulty is upgraded.
    hand["difficulty"] = max(0, hand["difficulty"] - removed.pop("difficulty", 0))
    for plain, better in UPGRADES.items():
        for _ in range(hand[f"upgrade-{plain}"]):
            # An upgrade swaps a plain die for a better one, or adds a plain die if none is left.
            hand.update({plain: -1, better: 1} if hand[plain] else {plain: 1})
        downgrades = min(hand[better], removed[f"upgrade-{plain}"])
        hand.update({plain: downgrades, better: -downgrades})
    hand -= removed
    return Counter({what: hand[what] for what in (*FACES, *SYMBOLS) if hand[what]})


def size(hand: Hand) -> int:
    return sum(hand[die] for die in FACES)


def check_size(hand: Hand) -> None:
    if not size(hand):
        raise Refusal(Code.REQUIREMENT, "There are no dice to roll.", "No dice")
    if size(hand) > MAX_DICE:
        message = f"That is {size(hand)} dice, and a roll can have {MAX_DICE} at most."
        raise Refusal(Code.OVER_LIMIT, message, "Too many dice")


def spread_of(hand: Hand, name: str) -> Spread:
    total = constant(sum(worth * hand[symbol] for symbol, worth in TALLIES[name].items()))
    for die, faces in FACES.items():
        worths = tuple(tally(name, face) for face in faces)
        if hand[die] and any(worths):
            total += spread(worths, hand[die])
    return total


class Odds(NamedTuple):
    """The chance of at least one of each symbol, after opposite symbols cancel."""

    success: Fraction
    advantage: Fraction
    triumph: Fraction
    despair: Fraction


def chance(hand: Hand, name: str) -> Fraction:
    return spread_of(hand, name).at_least(1)


def at_average(pool: Pool) -> Fraction:
    """The chance of success at Average difficulty, with the pool's unconditional modifiers."""
    hand = assemble(pool, AVERAGE, pool.always)
    # Cap the dice: the exact odds of a huge pool, as from a heavy overload, would take minutes.
    return _success(tuple((what, min(number, MAX_DICE)) for what, number in hand.items()))


@lru_cache(maxsize=2048)
def _success(hand: tuple[tuple[str, int], ...]) -> Fraction:
    return chance(Counter(dict(hand)), "success")


def odds(hand: Hand) -> Odds:
    check_size(hand)
    return Odds(*(chance(hand, name) for name in Odds._fields))


def roll(hand: Hand, dice: Random) -> tuple[tuple[str, Face], ...]:
    check_size(hand)
    return tuple((die, dice.choice(FACES[die])) for die in FACES for _ in range(hand[die]))
