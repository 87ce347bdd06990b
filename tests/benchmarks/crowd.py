"""Fill a site for the load benchmark: python -m tests.benchmarks.crowd CHARACTERS PLAYERS

Prints each player's session and draft as JSON. With no arguments, prints each draft's revision.
"""

import json
import os
import sys
from random import Random

from athas.cli import prepare
from tests.benchmarks.clicks import draft

PARTY = 5


def fill(total, playing):
    from django.db import connection, transaction
    from django.test import Client

    from athas.accounts.models import User
    from characters.files import samples
    from characters.models import Character, Event, Player
    from characters.parties.models import Party

    samples, dice, players = list(samples.of_game("darksun").values()), Random(1), []
    with transaction.atomic():
        for number in range(total // 2):  # each has a finished character in a party, and a draft
            user = User.objects.create(username=f"player{number}")
            player, sample = Player.objects.create(user=user), dice.choice(samples)
            if gm := number % PARTY == 0:
                party = Party.objects.create(game="darksun", release_id=sample.release_id, name="P")
            party.memberships.create(player=player, gm=gm)
            kept = {key: getattr(sample, key) for key in ("game", "release_id", "name", "ledger")}
            seated = Character.objects.create(owner=player, seat=party.seats.create(), **kept)
            building = draft("darksun", player, dice)
            Event.objects.bulk_create(
                Event(character=each, player=player, key=str(n), summary="Bought.", revision=0)
                for each in (seated, building)
                for n in range(10)
            )
            (client := Client()).force_login(user)
            urls = [each.get_absolute_url() for each in (building, seated, party)]
            players.append([client.session.session_key, *urls])
    connection.cursor().execute("ANALYZE")
    return players[:playing]


def revisions():
    from characters.models import Character

    changed = Character.objects.filter(revision__gt=0)
    return {each.get_absolute_url(): each.revision for each in changed}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "athas.settings"
    prepare.database()
    print(json.dumps(fill(*map(int, sys.argv[1:])) if sys.argv[1:] else revisions()))
