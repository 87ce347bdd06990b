"""Paths, random characters and suggestions: python -m tests.benchmarks.advisor"""

from contextlib import suppress
from random import Random

from tests.benchmarks.harness import run


def main(bench):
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

        def suggest(n, blank=blank, aims=aims):
            wish = dict(zip(("aim1", "aim2", "aim3"), Random(n).sample(aims, 3), strict=True))
            form = inventing.WishForm(blank, wish)
            assert form.is_valid()
            assert len(form.suggestions()) == 3

        bench.time(f"three builds, {game}", 1000, suggest)


if __name__ == "__main__":
    run(main)
