"""My characters."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters import writes
from characters.models import Character
from tests.support.visitor import nonce


def post(visitor, verb, **fields):
    visitor.client.post(f"/characters/{visitor.pk}/{verb}/", nonce() | fields)
    return visitor.visit("/characters/")


def listed(visitor):
    return [name.text for name in visitor.page.select(".person h2 a")]


def test_a_draft_opens_at_the_step_last_used(mul):
    mul.step("skills", "?show=all").tap("buy-cool").visit("/characters/")
    assert mul.page.select_one(".person h2 a")["href"].endswith("/build/skills/?show=all")


def test_renaming(owner):
    version = owner.copy("rikka").visit("/characters/").page.select_one("[name=name_version]")
    assert listed(post(owner, "rename", name="Рикка", name_version=version["value"])) == ["Рикка"]
    assert "at most 80" in post(owner, "rename", name="x" * 81).notice


@pytest.mark.every_database
def test_a_duplicate_is_whole_and_goes_its_own_way(owner):
    assert listed(post(owner.copy("rikka"), "duplicate")) == ["Rikka (copy)", "Rikka"]
    original, copy = owner.character, Character.objects.get(name="Rikka (copy)")
    assert (copy.ledger, copy.details, copy.play) == (
        original.ledger,
        original.details,
        original.play,
    )
    owner.sheet().tap("equip-shield")
    assert "shield" in Character.objects.get(pk=copy.pk).play["equipped"]


def test_deleting_offers_an_undo_that_brings_everything_back(owner):
    assert listed(post(owner.copy("rikka"), "delete")) == []
    undo = owner.page.select_one(".messages form")["action"]
    assert owner.sheet().response.status_code == 404
    owner.client.post(undo, nonce())
    assert owner.sheet().figure("soak") == "6"


@pytest.mark.every_database
def test_a_character_deleted_long_ago_is_gone_for_good(owner):
    old = post(owner.copy("rikka"), "delete").pk
    Character.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    assert owner.client.post(f"/characters/{old}/restore/", nonce()).status_code == 404
    post(owner.copy("portek"), "delete")
    assert not Character.objects.filter(pk=old).exists()


@pytest.mark.parametrize("url", ["/new/darksun/", "/samples/darksun/rikka/copy/"])
def test_a_double_click_makes_one_character(owner, url):
    once = nonce()
    assert owner.client.post(url, once).url == owner.client.post(url, once).url
    assert Character.objects.count() == 1


def test_the_number_of_characters_has_a_stated_limit(owner, monkeypatch):
    monkeypatch.setattr(writes, "MAX_CHARACTERS", 1)
    assert "which is the limit" in post(owner.copy("rikka"), "duplicate").notice
    assert listed(owner) == ["Rikka"]


def test_more_characters_add_no_queries(owner):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            owner.visit("/characters/")
        return len(captured)

    one = owner.copy("rikka") and queries()
    owner.copy("portek").start()
    assert queries() == one


@pytest.mark.parametrize("path", ["", "play/log/", "roll/"])
def test_a_deleted_characters_pages_offer_restore_to_its_owner_alone(rikka, stranger, gm, path):
    url = f"/characters/{rikka.pk}/"
    rikka.client.post(f"{url}delete/", nonce())
    for other in (stranger, gm):
        assert "Rikka" not in other.visit(url + path).text("main")
    form = rikka.visit(url + path).page.find(id="restore")
    assert rikka.client.post(form["action"], {"open": "1"} | nonce()).url == url
    assert rikka.sheet().text("h1") == "Rikka"
