"""Downloading an account's data, and deleting the account."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth import get_user_model

from characters.models import Character
from characters.parties.models import Party, Seat
from tests.support.ledgers import checked


def leave(visitor, **answers):
    user = visitor.visit("/accounts/delete/").response.wsgi_request.user
    user.set_password("seven salt flats")
    user.save()
    visitor.client.force_login(user)
    answers = {"password": "seven salt flats", "only_admin": "on"} | answers
    return visitor.read(visitor.client.post("/accounts/delete/", answers, follow=True))


def data(visitor):
    with ZipFile(BytesIO(visitor.client.get("/accounts/data.zip").getvalue())) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


@pytest.mark.every_database
def test_my_data_holds_what_is_mine_and_nothing_else(table, owner, gm, stranger):
    Seat.objects.update(private_notes="A templar's spy")
    table.award(owner, xp=10, coin="cp", note="Crossed the silt")
    mine = data(owner)
    assert checked(mine["characters/rikka.json"])["legal"]
    assert (mine["account.json"]["username"], mine["parties.json"][0]["name"]) == (
        "owner",
        "The Free",
    )
    assert "Crossed the silt" in str(mine["log.json"])
    assert "spy" not in str(mine)
    assert "spy" in str(data(gm))
    assert "Rikka" not in str(data(stranger))


def test_a_wrong_password_or_no_word_on_a_party_deletes_nothing(table, gm):
    assert "not your password" in leave(gm, password="wrong").text("main")
    assert "required" in leave(gm).text("main")
    assert get_user_model().objects.filter(username="gm").exists()


def test_a_player_goes_with_their_characters_and_the_party_goes_on(table, owner, fellow, gm):
    assert "are deleted" in leave(owner).notice
    assert [str(each.pk) for each in Character.objects.all()] == [fellow.pk]
    assert table.party.seats.count() == 1
    assert "Rikka" not in table.page(gm).text()


@pytest.mark.parametrize("co_gm", [True, False])
@pytest.mark.every_database
def test_a_party_passes_to_a_co_gm_or_to_the_member_who_is_named(table, gm, fellow, co_gm):
    heir = table.party.memberships.filter(player__user__username="fellow")
    heir.update(gm=co_gm)
    leave(gm, **{} if co_gm else {str(table.party.pk): heir.get().player_id})
    assert table.page(fellow).page.find(id="award")


@pytest.mark.every_database
def test_a_closed_party_leaves_its_players_their_characters(table, gm, owner):
    leave(gm, **{str(table.party.pk): "close"})
    assert not Party.objects.exists()
    assert owner.sheet().text("h1") == "Rikka"


@pytest.mark.every_database
def test_an_admin_who_deletes_a_gm_leaves_no_party_without_one(table, admin_client):
    pk = get_user_model().objects.get(username="gm").pk
    admin_client.post(f"/admin/accounts/user/{pk}/delete/", {"post": "yes"})
    assert (Party.objects.count(), Character.objects.count()) == (0, 2)
