"""Taps in play, and the odds of a large pool: python -m tests.benchmarks.play"""

import statistics
import time
from collections import Counter
from functools import partial
from random import Random

from tests.benchmarks.harness import purchases, run
from tests.benchmarks.veterans import veteran

FRESH, VETERAN, ODDS_MS = 4, 6, 30
WOUND = "action=track&track=wounds&by=1"
# By name: the game, the page, and the action, or None for any purchase on the page.
TAPS = {
    "a wound": ("darksun", "", WOUND),
    "a condition, which changes every pool": (
        "darksun",
        "",
        "action=condition&slug=disoriented&on=1",
    ),
    "a skill rank": ("darksun", "play/skills/", None),
    "a purchase in the shop": ("darksun", "play/shop/", None),
    "a roll": ("darksun", "roll/?skill=athletics", "action=roll"),
    "Iroas damage": ("iroas", "", "action=hit&kind=lethal&damage=2&armor=1"),
    "an Iroas roll": ("iroas", "roll/?skill=athletics&target=9", "action=roll"),
}
FUNDS = [{"do": "award", "xp": 100, "uid": "xp"}, {"do": "money", "bits": 9000, "uid": "bits"}]


def tap(bench, originals, page, act, dice):
    """Each round is a new character, whose page is loaded first, as a player's would be."""
    from characters.models import Character

    original = dice.choice(originals)
    fields = {
        key: getattr(original, key) for key in ("game", "release_id", "name", "play", "details")
    }
    ledger = original.ledger + FUNDS * (original.game == "darksun")
    character = Character.objects.create(owner=bench.player, ledger=ledger, **fields)
    url = character.get_absolute_url() + page
    shown = bench.page(url)
    return url, act or dice.choice(purchases(shown))


def odds_ms():
    """Twenty dice of six kinds, with nothing remembered from an earlier pool."""
    from rules.darksun.engine import dice
    from rules.engine.odds import spread

    hand = Counter(proficiency=4, ability=4, boost=3, challenge=3, difficulty=4, setback=2)
    times = []
    for _ in range(50):
        spread.cache_clear()
        began = time.perf_counter()
        dice.odds(hand)
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def main(bench):
    from characters.files import samples

    dice, games = Random(4), {game for game, *_ in TAPS.values()}
    fresh = {game: list(samples.of_game(game).values()) for game in games}
    old = {
        game: [veteran(e, dice) for e in samples.of_game(game).values()] for game in sorted(games)
    }
    for label, originals, target in (("", fresh, FRESH), ("veteran: ", old, VETERAN)):
        for name, (game, page, act) in TAPS.items():
            bench.measure(
                label + name, target, partial(tap, bench, originals[game], page, act, dice)
            )
    taken = odds_ms()
    bench.met &= taken < ODDS_MS
    print(f"Odds for 20 dice: {taken:.2f} ms (target: under {ODDS_MS})")


if __name__ == "__main__":
    run(main)
