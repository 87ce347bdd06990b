"""The impact check for 10,000 characters: python -m tests.benchmarks.impact"""

import resource
import time
from random import Random

from tests.benchmarks.harness import run

COUNT, SECONDS, MEGABYTES = 10_000, 30, 300
DIFFERENT = 250  # random characters; a quarter of Dark Sun's have earned 100 XP, and a quarter 300
EDITS = {
    "darksun": {
        "narrow, a weapon": ("Weapon", {"slug": "carrikal"}, {"damage": 9}),
        "narrow, a talent": ("Talent", {"slug": "knockdown"}, {"ranked": True}),
        "wide, every race": ("Race", {}, {"wounds_base": 5}),
        "wide, changing no sheet": ("CoreRules", {}, {"injury_step": 11}),
    },
    "iroas": {
        "narrow, an option": ("Option", {"slug": "infantry"}, {"retired": True}),
        "wide, every grant": ("Grant", {}, {"amount": 1}),
    },
}


def populate(bench, game):
    """No two have the same play state, so that none is spared by being a copy of another."""
    from characters.actions import inventing
    from characters.games import Ruleset
    from characters.models import Character

    rules = Ruleset.newest_or_404(game)
    earned = (0, 0, 100, 300) if rules.game.advisor.max_xp else (0,)
    made = [
        inventing.at_random(rules, Random(n), earned[n % len(earned)]) for n in range(DIFFERENT)
    ]
    for copy in range(COUNT // DIFFERENT):
        Character.objects.bulk_create(
            rules.new_character(
                owner=bench.player,
                name=each.name,
                ledger=each.ledger,
                play=each.play | {"copy": copy},
            )
            for each in made
        )


def measure(bench, game, name, model, which, fields):
    from django.apps import apps
    from django.db import transaction
    from django.test import Client

    from tests.support.editor import Editor

    editor = Editor(Client(headers={"host": "localhost"}))
    editor.client.force_login(bench.player.user)
    with transaction.atomic():
        assert apps.get_model(game, model).objects.filter(**which).update(**fields)
        began, processor = time.perf_counter(), time.process_time()
        editor.catalog("publish", game)
        while editor.page.select_one("#progress[hx-post]"):
            editor.post("#progress")
        seconds, processor = time.perf_counter() - began, time.process_time() - processor
        transaction.set_rollback(True)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    bench.met &= seconds < SECONDS and peak < MEGABYTES
    print(f"{game}, {name}: {seconds:.1f} s, {processor:.1f} s of processor, peak {peak:.0f} MB")
    print(f"  {editor.all('#progress')[0]}", flush=True)


def main(bench):
    user = bench.player.user
    user.is_staff = user.is_superuser = True
    user.save()
    for game, edits in EDITS.items():
        populate(bench, game)
        for name, edit in edits.items():
            measure(bench, game, name, *edit)


if __name__ == "__main__":
    run(main)
