"""Paths, random characters and suggestions: python -m tests.benchmarks.advisor"""

from contextlib import suppress
from random import Random
from unittest.mock import patch
from urllib.parse import urlencode

from tests.benchmarks.harness import run


def main(bench):
    from characters import limits
    from characters.actions import inventing
    from characters.games import GAME_PAGES, Ruleset, open_character
    from rules.darksun.engine.advisor import goals, paths
    from rules.engine.problems import Refusal

    blanks = {game: Ruleset.newest_or_404(game) for game in GAME_PAGES}
    book = blanks["darksun"].book
    keys = [f"talent:{slug}" for slug in book.talents]
    keys += [f"power:{slug}:{key}" for slug, each in book.powers.items() for key in each.tree.cells]
    veteran = open_character(inventing.at_random(blanks["darksun"], Random(1), 300)).draft
    for name, draft in (("a draft", veteran.reopened()[0]), ("a veteran", veteran)):

        def path(n, draft=draft):
            with suppress(Refusal):
                paths.cheapest(draft, goals.Goal.read(draft.build, keys[n - 1]))

        bench.time(f"path, every goal, {name}", 20, path, len(keys))
    for game, blank in blanks.items():
        bench.time(f"random {game}", 50, lambda n, b=blank: inventing.at_random(b, Random(n)), 200)
        aims = [
            each.slug for group in blank.game.advisor.aims(blank.book).values() for each in group
        ]

        dice = Random(0)

        def wish(game=game, blank=blank, aims=aims, dice=dice):
            """Three aims and any origin, which is the most work. None if they cannot be met."""
            query = dict(zip(("aim1", "aim2", "aim3"), dice.sample(aims, 3), strict=True))
            form = inventing.WishForm(blank, query)
            assert form.is_valid()
            with suppress(Refusal):
                if len(form.suggestions()) == 3:
                    return f"/advisor/{game}/?{urlencode(query)}", None
            return None

        # The requests are still counted, but there are more of them than the limit allows.
        with patch.object(limits, "ADVICE", limits.ADVICE._replace(most=10_000)):
            bench.measure(f"three builds, {game}", 100, wish)


if __name__ == "__main__":
    run(main)
