"""The party page for six, and its polling: python -m tests.benchmarks.party"""

import html
import re
from itertools import cycle, islice
from random import Random

from tests.benchmarks.harness import run

TARGET = 15
SIZE = 6


def party_of_six(bench, game):
    from characters import writes
    from characters.files import samples
    from characters.models import Player
    from characters.parties import writes as party_writes
    from characters.parties.actions.members import brought

    party = party_writes.found(bench.player, game, "Six", game)
    for slug in islice(cycle(samples.sample_files(game)), SIZE):
        player = Player.objects.create()
        answers = {"character": writes.create(player, samples.of_game(game)[slug], "made", "").pk}
        key = f"joined {player.pk}"
        party_writes.join(party.invite, player, key, key, lambda v, a=answers: brought(v, a))
    return party


def measure(bench, game):
    from characters.models import Character

    party, dice = party_of_six(bench, game), Random(game)
    url, characters = party.get_absolute_url(), list(Character.objects.filter(seat__party=party))

    def after_a_wound():
        """The page is fetched only when something has changed."""
        character = dice.choice(characters)
        character.play |= {"wounds": dice.randint(0, 999), "bruising": dice.randint(0, 9)}
        character.save()
        return (url,)

    bench.measure(f"{game}: the GM's page", TARGET, after_a_wound)
    poll = html.unescape(re.search('data-live="([^"]+)"', bench.page(url))[1])
    bench.measure(f"{game}: a poll that finds no change", None, lambda: (poll,))


def main(bench):
    for game in ("darksun", "iroas"):
        measure(bench, game)


if __name__ == "__main__":
    run(main)
