import secrets
from itertools import count, islice
from typing import Any

from django.contrib.auth import get_user_model
from django.core.management.base import BaseCommand
from django.db import transaction

from characters import writes as character_writes
from characters.files import samples
from characters.games import GAME_PAGES, open_character
from characters.models import Character, Player
from characters.parties import writes
from characters.parties.actions.members import brought
from characters.parties.actions.reviews import approve
from characters.parties.models import Party, Seat, new_key
from characters.parties.reviews import seat_of

PARTY_SIZE = 4


class Command(BaseCommand):
    help = "Adds a GM with a sample party for each game, and prints how to sign in."

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        users = get_user_model().objects
        names = (f"demo{number if number > 1 else ''}" for number in count(1))
        name = next(each for each in names if not users.filter(username__iexact=each).exists())
        password = secrets.token_urlsafe(9)
        gm = Player.objects.create(user=users.create_user(name, password=password))
        for game, pages in GAME_PAGES.items():
            party = writes.found(gm, game, f"A sample {pages.title} party", new_key())
            members = islice(samples.of_game(game).values(), PARTY_SIZE)
            for number, sample in enumerate(members, 1):
                _join(party, sample, number)
        self.stdout.write(f"Sign in as {name} with the password {password}")
        self.stdout.write("Then open Parties, at the top of any page.")


def _join(party: Party, sample: Character, number: int) -> None:
    """Seat a sample under a new guest. Number 1 waits for review, and the rest are approved."""
    player = Player.objects.create()
    character = character_writes.create(player, sample, new_key(), "Copied from a sample.")
    answers = {"character": character.pk}
    writes.join(party.invite, player, f"Player {number}", new_key(), lambda v: brought(v, answers))
    character.refresh_from_db()
    seat = approve(open_character(character)) if number > 1 else seat_of(character)
    seat.status = seat.status if number > 1 else Seat.Status.SUBMITTED
    seat.save()
