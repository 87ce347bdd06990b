"""Each limit holds on every way in, and whatever is exported can be imported."""

import json
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZipFile

import pytest
from django.db import OperationalError

from characters import writes
from characters.models import Character, Upload
from characters.parties import models as parties
from rules.engine.files import MAX_BYTES
from tests.characters.parties.conftest import Table
from tests.support.documents import download, keep, pdf_pages, picture, preview, set_portrait
from tests.support.ledgers import do, file_of
from tests.support.visitor import nonce

pytestmark = pytest.mark.every_database


def delete(visitor):
    visitor.client.post(f"/characters/{visitor.pk}/delete/", nonce())
    return visitor.pk


def restore(visitor, pk):
    return visitor.read(visitor.client.post(f"/characters/{pk}/restore/", nonce(), follow=True))


def test_an_import_is_cut_to_the_limits_on_text_and_says_so(rikka, guest):
    file = download(rikka)
    file["details"]["background"] = "a\n" * 600_000
    file["ledger"].append(do("award", xp=1, note="n" * 5000))
    shown = preview(guest, file).text("main")
    assert "'background' is cut to 20,000" in shown and "a reason or id to 200" in shown
    kept = keep(guest).character
    assert (len(kept.details["background"]), len(kept.ledger[-1]["note"])) == (20_000, 200)
    assert len(pdf_pages(guest.client.get(f"/characters/{guest.pk}/sheet.pdf").getvalue())) < 30


def test_restoring_stops_at_the_limit_on_characters(owner, monkeypatch):
    monkeypatch.setattr(writes, "MAX_CHARACTERS", 1)
    first = delete(owner.copy("rikka"))
    assert "which is the limit" in restore(owner.copy("portek"), first).notice
    assert Character.objects.get(pk=first).deleted_at


def test_a_character_whose_party_has_filled_is_restored_outside_it(gm, owner, monkeypatch):
    table = Table(gm, "darksun")
    first = delete(table.join(owner.copy("rikka")))
    table.join(owner.copy("portek"))
    monkeypatch.setattr(parties, "MAX_MEMBERS", 1)
    assert "Its party is full by now" in restore(owner, first).notice
    assert table.party.seats.count() == 1


@pytest.mark.one_database
def test_a_long_career_in_cyrillic_downloads_within_the_limit_and_comes_back(rikka, stranger):
    character = rikka.character
    character.ledger += [
        do("award", xp=1, note="ж" * 175, uid=f"{n:012x}") for n in range(4918 - 18)
    ]
    character.save()
    content = rikka.client.get(f"/characters/{rikka.pk}/file/").getvalue()
    assert len(json.dumps(json.loads(content), indent=2, ensure_ascii=False).encode()) > MAX_BYTES
    back = keep(preview(stranger, content)).character
    assert (len(back.ledger), back.ledger[-1]["note"], back.refused) == (4918, "ж" * 175, [])
    reopened = (
        rikka.sheet().send("action=reopen&revision=0").client.get(f"/characters/{rikka.pk}/file/")
    )
    back = keep(preview(stranger, reopened.getvalue())).character
    assert len(back.ledger) + len(back.play["held"]["entries"]) == 4918


def test_a_character_from_before_the_limits_can_be_duplicated(rikka):
    Character.objects.update(details={"appearance": "a" * 2500})
    rikka.client.post(f"/characters/{rikka.pk}/duplicate/", nonce())
    assert [len(each.details["appearance"]) for each in Character.objects.all()] == [2500, 2500]


@pytest.mark.one_database
def test_a_character_cannot_grow_past_what_a_file_holds(rikka):
    character = rikka.character
    character.ledger += [do("award", xp=1, note="🜂" * 200, uid=f"{n:012x}") for n in range(2480)]
    character.save()
    assert "no longer fit a file" in rikka.sheet().submit("notes-form", notes="🜂" * 20_000).notice
    assert "notes" not in rikka.character.details


def test_more_than_a_hundred_loose_files_import(owner):
    assert len(preview(owner, *[file_of([])] * 101).page.select("[name=keep]")) == 101


@pytest.mark.parametrize("count", [501, 1001])
def test_too_many_loose_files_are_told_the_limit(owner, count):
    assert "One import takes 500 files" in preview(owner, *[b"{}"] * count).text("main")


@pytest.mark.parametrize("method", [ZIP_BZIP2, ZIP_LZMA])
def test_a_zip_that_could_unpack_without_bound_is_refused_by_its_kind(owner, method):
    with ZipFile(content := BytesIO(), "w", method) as archive:
        archive.writestr("hero.json", bytes(3_000_000))
    shown = preview(owner, content.getvalue(), name="heroes.zip").text("main")
    assert "uses bzip2, LZMA or the like" in shown


def test_a_large_upload_needs_no_room_on_the_disk(rikka, settings):
    settings.FILE_UPLOAD_TEMP_DIR = "/no/such/folder"
    assert set_portrait(rikka, picture() + bytes(5_000_000)).character.portrait_tag


def test_an_upload_that_the_database_has_no_room_for_is_told_so(owner, monkeypatch):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(Upload, "save", full)
    assert "its disk is full" in preview(owner, file_of([])).text("main")
    assert owner.response.status_code == 503
