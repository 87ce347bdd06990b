"""Rate limits, and the pruning of abandoned guests."""

from datetime import date, timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from characters import limits
from characters.models import Character, Player
from tests.support.visitor import Visitor, nonce

pytestmark = pytest.mark.every_database


@pytest.mark.parametrize(
    ("limit", "method", "url"),
    [
        ("PDFS", "get", "/blank/iroas.pdf"),
        ("IMPORTS", "post", "/import/"),
        ("ADVICE", "get", "/advisor/iroas/?aim1=wits"),
        ("ADVICE", "post", "/new/iroas/random/"),
        ("DOWNLOADS", "get", "/accounts/data.zip"),
    ],
)
def test_a_limit_is_one_accounts_own_and_lifts(
    owner, stranger, monkeypatch, clock, limit, method, url
):
    monkeypatch.setattr(limits, limit, getattr(limits, limit)._replace(most=2))

    def ask(visitor):
        return getattr(visitor.client, method)(url, nonce() if method == "post" else None)

    assert [ask(owner).status_code == 429 for _ in range(3)] == [False, False, True]
    refused = ask(owner)
    assert (refused["Retry-After"], "Try again in 60 seconds" in refused.text) == ("60", True)
    assert ask(stranger).status_code != 429
    clock[0] += 60
    assert ask(owner).status_code != 429


def test_finish_for_me_counts_its_previews(owner, monkeypatch, clock):
    monkeypatch.setattr(limits, "ADVICE", limits.ADVICE._replace(most=1))
    assert "The limit is 1" in owner.start().tap("finish-for-me").try_tap("finish-for-me").notice
    assert "The limit is 1" in owner.send("action=finish%2Dfor-me").notice


def test_new_guests_are_counted_by_address_and_old_ones_go_on(guest, monkeypatch, clock):
    monkeypatch.setattr(limits, "GUESTS", limits.GUESTS._replace(most=1))

    def start(address):
        return Client(REMOTE_ADDR=address).post("/new/iroas/", nonce()).status_code

    guest.start().start()
    addresses = ["127.0.0.1", "2001:db8::1", "2001:db8::2", "2001:db8:1::1"]
    assert [start(each) for each in addresses] == [429, 302, 429, 302]


def test_only_guests_who_have_stayed_away_lose_characters_and_they_were_told(guest, owner, gm):
    back, seated = Visitor(Client()).copy("portek"), Visitor(Client()).copy("hukaa")
    assert "deleted after 365 days" in guest.copy("rikka").text()
    owner.copy("kachka")
    gm.client.post("/parties/", {"name": "The Free", "game": "darksun"} | nonce())
    invite = Player.objects.get(user__username="gm").memberships.get().party.invite
    seated.client.post(f"/join/{invite}/", {"nickname": "Sefa", "character": seated.pk} | nonce())
    Player.objects.update(seen_on=date.today() - timedelta(days=367))
    session = back.client.session
    session["guest_seen"] = "long ago"
    session.save()
    back.sheet()

    call_command("prune")

    assert set(map(str, Character.objects.values_list("pk", flat=True))) == {
        back.pk,
        seated.pk,
        owner.pk,
    }
    assert guest.sheet().response.status_code == 404
    assert guest.start().response.status_code == 200


def test_a_new_guest_sets_off_the_pruning(guest, clock):
    guest.copy("rikka")
    Player.objects.update(seen_on=date.today() - timedelta(days=367))
    clock[0] += 60
    newcomer = Visitor(Client()).start()
    assert str(Character.objects.get().pk) == newcomer.pk
