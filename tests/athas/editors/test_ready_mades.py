"""An editor's work on ready-made characters, and what players then see."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from characters.games import open_character
from rules.catalog import packs, releases
from rules.darksun.models import Race, ReadyMade, TalentCell, Weapon
from rules.games import GAMES
from rules.models import Edit
from tests.support.documents import download
from tests.support.visitor import nonce

FORM, ADD = "#content-main form", "/admin/darksun/readymade/add/"
WORDS = {"role": "Pit fighter", "hook": "She is back."}
DARK_SUN = GAMES["darksun"]


def upload(file):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    return {"build": SimpleUploadedFile("hero.json", content)}


@pytest.mark.every_database
def test_an_editors_own_character_becomes_a_ready_made_in_one_step(editor, guest):
    character = editor.copy("rikka").send("action=track&track=wounds&by=3").character
    character.name, character.details["notes"] = "Vasha", "A secret."
    character.save()
    editor.visit(ADD).post(FORM, WORDS | {"character": character.pk, "position": 1, "age": "50"})
    assert guest.client.get("/samples/darksun/vasha/").status_code == 404  # still a draft
    editor.publish()
    assert "Vasha" in guest.visit("/").text("main") and "She is back." in guest.text("main")
    copy = guest.copy("vasha").character
    assert (copy.details["age"], copy.details["pronouns"]) == ("50", "she/her")
    assert "notes" not in copy.details and copy.play == {"equipped": character.play["equipped"]}
    assert ReadyMade.objects.get(slug="vasha").build == ReadyMade.objects.get(slug="rikka").build


def test_a_file_replaces_a_build_with_history_and_no_update_for_anyone(editor, owner):
    before, file = ReadyMade.objects.get(slug="rikka").build, download(owner.copy("portek"))
    editor.edit("ready_mades", "rikka", upload(file) | {"hook": "A dwarf now."})
    assert "Dwarf Psion and Doctor" in editor.entry("ready_mades", "rikka").text(FORM)
    assert "Race: dwarf" in editor.entry("ready_mades", "rikka", page="history").text("#content")
    editor.publish()
    assert owner.character.release_id == releases.newest("darksun")
    assert open_character(owner.copy("rikka").character).origin == "dwarf"
    assert owner.character.name == "Rikka"
    editor.client.post(f"/admin/catalog/darksun/changes/{Edit.objects.get().pk}/revert/")
    assert ReadyMade.objects.get(slug="rikka").build == before


def test_a_build_that_cannot_be_played_is_refused_with_its_cause(editor, owner):
    file, theirs = download(owner.copy("rikka")), owner.pk
    ledger, greedy = file["ledger"], {"do": "characteristic", "characteristic": "brawn"}
    draft = editor.start().pk
    for fields, cause in [
        (upload(file | {"ledger": ledger[:-1]}), "Its creation is not finished."),
        (upload(file | {"ledger": [*ledger[:-1], greedy, ledger[-1]]}), "Brawn 5 costs 50 XP"),
        (upload(file | {"equipped": [7]}), "not text is equipped"),
        (upload(file | {"game": "iroas"}), "It is for Iroas, not Dark Sun."),
        (upload(file | {"name": "\0"}), "U+0000"),
        (upload(b"{"), "cut off"),
        (upload(file), "Another entry has this slug."),
        (upload(file) | {"character": draft}, "and not both"),
        ({"character": draft}, "It still needs a race"),
        ({"character": theirs}, "Select a valid choice"),
        ({}, "A build is required"),
    ]:
        assert (
            cause in editor.read(editor.client.post(ADD, WORDS | {"position": 1} | fields)).errors
        )
    assert not Edit.objects.exists()


@pytest.mark.every_database
def test_rules_that_break_ready_mades_are_published_and_withhold_them(editor, guest, capsys):
    Race.objects.filter(slug="mul").update(xp=85)
    Weapon.objects.filter(slug="long-bow").update(retired=True)
    TalentCell.objects.filter(specialisation__slug="psion", row=1, column=1).update(
        talent=TalentCell.objects.filter(talent__slug="grit")[0].talent
    )
    ReadyMade.objects.filter(slug="kachka").update(retired=True)
    warnings = editor.catalog("publish").all("#withheld a")
    assert [each.split()[2] for each in warnings] == ["Rikka", "Hukaa", "Portek", "Orrun"]
    assert "Long Bow, which is retired" in warnings[1]
    call_command("publish_rules", "darksun")
    assert capsys.readouterr().err.splitlines() == warnings
    for slug in ("rikka", "kachka"):
        assert slug not in guest.visit("/").response.text
        assert slug not in guest.visit("/samples/darksun/").response.text
        assert guest.client.post(f"/samples/darksun/{slug}/copy/", nonce()).status_code == 404
    assert "It cannot be offered." in editor.entry("ready_mades", "rikka").text(FORM)

    Race.objects.filter(slug="mul").update(xp=90)
    releases.publish(DARK_SUN)
    assert guest.copy("rikka").character.name == "Rikka"


def test_a_ready_made_pays_todays_prices_if_it_can_and_else_its_own(owner):
    Weapon.objects.filter(slug="carrikal").update(price_bits=9000)
    Weapon.objects.filter(slug="long-bow").update(price_bits=2760)
    releases.publish(DARK_SUN)
    rikka, hukaa = (open_character(owner.copy(slug).character) for slug in ("rikka", "hukaa"))
    assert rikka.warnings == ["Carrikal was listed at 150 cp; its price is 900 cp."]
    assert (rikka.draft.build.bits, hukaa.draft.build.bits, hukaa.warnings) == (1630, 1950, [])


def test_a_pack_carries_a_build_as_it_is_and_refuses_one_of_the_wrong_shape(db):
    pack = json.loads(packs.export(DARK_SUN, [("ready_mades", "rikka")]))
    [row] = pack["entries"]["ready_mades"]
    row["slug"], row["build"]["ledger"][0]["note"] = "twin", "12"
    packs.load(packs.read(json.dumps(pack).encode()))
    assert ReadyMade.objects.get(slug="twin").build == row["build"]
    for row["build"] in ([], {"ledger": 3}, {"ledger": [3]}, {"ledger": [], "wounds": 3}):
        with pytest.raises(packs.BadFile, match="In ready_mades, 'twin', build: "):
            packs.load(packs.read(json.dumps(pack).encode()))


def test_only_editors_may_save_one(editor, gm, owner, guest):
    answers = [who.client.post(ADD, WORDS).status_code for who in (editor, gm, owner, guest)]
    assert answers == [200, 200, 302, 302]
