"""The impact check for 10,000 characters: python -m tests.benchmarks.impact"""

import resource
import time
from itertools import cycle, islice

from tests.benchmarks.harness import run

COUNT, SECONDS, MEGABYTES = 10_000, 30, 300
EDITS = {"darksun": ("Race", {"wounds_base": 5}), "iroas": ("Grant", {"amount": 1})}


def populate(bench, game):
    from characters.files import samples
    from characters.models import Character

    samples = cycle(samples.of_game(game).values())
    for _ in range(COUNT // 500):
        Character.objects.bulk_create(
            Character(
                owner=bench.player,
                game=game,
                name=each.name,
                release_id=each.release_id,
                ledger=each.ledger,
                play=each.play,
            )
            for each in islice(samples, 500)
        )


def measure(bench, game):
    from django.apps import apps
    from django.test import Client

    from tests.support.editor import Editor

    populate(bench, game)
    model, fields = EDITS[game]
    apps.get_model(game, model).objects.update(**fields)
    editor = Editor(Client(headers={"host": "localhost"}))
    editor.client.force_login(bench.player.user)
    began, batches = time.perf_counter(), 0
    editor.catalog("publish", game)
    while editor.page.select_one("#progress[hx-post]"):
        editor.post("#progress")
        batches += 1
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    bench.met &= seconds < SECONDS and peak < MEGABYTES
    print(f"{game}: {seconds:.1f} s in {batches} batches, {peak:.0f} MB at the process's peak")
    print(f"  {editor.all('#progress')[0]}")


def main(bench):
    user = bench.player.user
    user.is_staff = user.is_superuser = True
    user.save()
    for game in EDITS:
        measure(bench, game)


if __name__ == "__main__":
    run(main)
