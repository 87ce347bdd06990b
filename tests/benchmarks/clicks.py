"""A purchase in the wizard: python -m tests.benchmarks.clicks"""

from functools import partial
from random import Random

from tests.benchmarks.harness import purchases, run

TARGET = 4
STEPS = {
    "darksun": [
        "characteristics/",
        "skills/",
        "skills/?show=all",
        "talents/",
        "talents/?tree=%2B",
        "psionics/?tree=move",
        "gear/?shelf=weapons",
        "gear/?shelf=adventuring",
    ],
    "iroas": ["size/", "gear/?shelf=ravdoi", "gear/?shelf=starter"],
}


def draft(game, player, dice):
    """A nearly complete character: a sample, unfinished, with something left to spend."""
    from characters.files import samples

    character = dice.choice(list(samples.of_game(game).values()))
    character.ledger = [raw for raw in character.ledger if raw["do"] != "finish"]
    if game == "darksun":
        character.ledger.insert(3, {"do": "award", "xp": dice.randint(30, 150), "uid": "extra"})
    else:
        character.ledger = [raw for raw in character.ledger if raw["do"] != "ravdos"]
    character.owner = player
    character.save()
    return character


def purchase(bench, game, step, dice):
    """Each round is a new character and a random purchase, so no reply is a repeat."""
    url = f"{draft(game, bench.player, dice).get_absolute_url()}build/{step}"
    offers = purchases(bench.page(url))
    return offers and (url, dice.choice(offers))


def empty_tap(bench, dice):
    character = draft("darksun", bench.player, dice)
    bench.page(f"{character.get_absolute_url()}build/skills/")
    return f"/empty/{character.pk}/", "action=nothing"


def main(bench):
    bench.measure("a tap that only saves its event", None, partial(empty_tap, bench, Random(1)))
    for game, steps in STEPS.items():
        for step in steps:
            bench.measure(
                f"{game} {step}", TARGET, partial(purchase, bench, game, step, Random(step))
            )


if __name__ == "__main__":
    run(main)
