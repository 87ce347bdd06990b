import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.files import exporting, markdown, samples
from characters.games import GAME_PAGES
from characters.importing.arrivals import arrive
from characters.models import Character
from rules import checking
from rules.engine.files import NotACharacterFile
from tests.support.documents import download, keep, picture, preview, set_portrait
from tests.support.ledgers import CASES, case, do, file_of

pytestmark = pytest.mark.every_database

GLADIATOR = case("darksun-mul-gladiator")["character"]


def lived(visitor, **play):
    Character.objects.filter(pk=visitor.pk).update(play=visitor.character.play | play)
    visitor.sheet().submit("notes-form", notes="Owes Żaneta\nten bits")
    return set_portrait(visitor, picture())


@pytest.mark.parametrize(
    ("game", "sample", "play"),
    [
        ("darksun", "rikka", {"wounds": 4, "strain": 2, "conditions": ["staggered"]}),
        ("iroas", "corky", {"lethal": 2, "bruising": 3}),
    ],
)
def test_a_round_trip_keeps_everything(owner, stranger, game, sample, play):
    file = download(lived(owner.copy(sample, game), **play))
    assert file["portrait"].startswith("data:image/jpeg") and play.items() <= file.items()
    assert "all legal" in preview(stranger, file).text("main")
    assert Character.objects.count() == 1
    assert download(keep(stranger)) == file
    assert stranger.character.owner.user.username == "stranger"


def test_a_reopened_creation_survives_the_trip_and_finishes(rikka, stranger):
    rikka.holds(do("award", xp=20), do("skill", skill="cool")).send("action=reopen&revision=0")
    file = download(rikka)
    assert download(keep(preview(stranger, file))) == file
    assert "2 changes from play" in stranger.step("review").tap("finish").sheet().notice


def test_an_import_is_private_even_if_the_original_was_shared(rikka):
    rikka.visit(f"/characters/{rikka.pk}/share/").tap("share")
    first = rikka.pk
    twin = keep(preview(rikka, download(rikka) | {"share_key": "x", "seat": 1})).character
    assert (str(twin.pk) != first, twin.share_key, twin.seat) == (True, None, None)


def test_all_my_characters_travel_in_one_zip(owner, stranger, guest):
    owner.copy("rikka").copy("rikka").copy("corky", "iroas")
    stranger.copy("hukaa")
    content = owner.client.get("/characters/all.zip").getvalue()
    assert len(set(ZipFile(BytesIO(content)).namelist())) == 3
    assert "Imported 3 characters" in keep(preview(guest, content, name="All.ZIP")).notice


@pytest.mark.parametrize("path", sorted(CASES.glob("*.json")), ids=lambda path: path.stem)
def test_no_entry_of_a_worked_case_is_lost(db, path):
    file = case(path.stem)["character"]
    character = arrive(checking.read_file(json.dumps(file).encode())).character
    assert [raw["do"] for raw in exporting.export(character)["ledger"]] == [
        raw["do"] for raw in file["ledger"]
    ]


def test_a_file_with_problems_names_them_and_can_be_repaired(owner):
    file = GLADIATOR | {"ledger": [*GLADIATOR["ledger"], *[do("skill", skill="cool")] * 2]}
    assert "Skill: cool . Cool 1 costs" in preview(owner, file).text("main")
    assert len(download(keep(owner))["ledger"]) == len(file["ledger"])
    repair = owner.url
    owner.holds(do("award", xp=50)).visit(repair).tap("repair")
    assert (owner.character.refused, owner.character.ledger[-1]["skill"]) == ([], "cool")


def test_homebrew_that_this_site_lacks_is_named_and_kept(owner):
    ledger = [do("race", race="pterran"), *GLADIATOR["ledger"][1:], do("buy", id="a", item="ray")]
    shown = preview(owner, GLADIATOR | {"ledger": ledger, "release": "f" * 64}).text("main")
    assert "rules lack: race 'pterran', item 'ray'" in shown
    assert len(download(keep(owner))["ledger"]) == len(ledger)
    owner.tap("discard-all").answer()
    assert download(owner)["ledger"] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(GLADIATOR).encode()[:200], "not JSON"),
        (GLADIATOR | {"version": 2}, "the newest that this Athas reads"),
        (GLADIATOR | {"name": "x" * 2**21}, "2 MB"),
        (file_of([do("award", xp=1)] * 5001), "the limit is 5,000"),
        (b"[" * 100_000, "nested too deeply"),
        (GLADIATOR | {"name": "a\0"}, "not text"),
    ],
    ids=range(6),
)
def test_what_cannot_be_read_is_refused_with_its_cause(owner, content, cause):
    assert cause in preview(owner, content).text("main")
    assert not owner.page.select("#import")


def test_a_damaged_zip_is_refused(owner):
    assert "zip is damaged" in preview(owner, b"PK", name="a.zip").text("main")


def test_play_state_of_the_wrong_shape_is_left_out_and_said(owner):
    assert "'wounds' is left out" in preview(owner, GLADIATOR | {"wounds": "many"}).text("main")
    assert keep(owner).response.status_code == 200


def test_a_preview_is_its_uploaders_alone(owner, gm, guest):
    url = preview(owner, GLADIATOR).url
    assert [each.client.get(url).status_code for each in (owner, gm, guest)] == [200, 404, 404]


def test_a_body_over_the_limit_is_refused_unread(guest):
    response = guest.client.post("/import/", CONTENT_LENGTH=str(2**27))
    assert (response.status_code, b"64 MB" in response.content) == (413, True)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("game", GAME_PAGES)
@settings(max_examples=150)
@given(data=st.data())
def test_a_mangled_file_is_refused_or_opens_with_every_entry(db, game, data):
    sample = data.draw(st.sampled_from(list(samples.sample_files(game).values())))
    file = json.loads(json.dumps(sample.extras))
    extra = [*GAME_PAGES[game].tracker.play_shapes, "held", "hurts", "portrait", "release"]
    for _ in range(data.draw(st.integers(1, 3))):
        part = data.draw(st.sampled_from(file["ledger"]))
        part[data.draw(st.sampled_from([*part, "uid", "note", "paid", "choice"]))] = data.draw(JSON)
    file[data.draw(st.sampled_from([*file, *extra]))] = data.draw(JSON)
    with suppress(NotACharacterFile):
        builder = arrive(checking.read_file(json.dumps(file).encode())).builder
        assert len(exporting.export(builder.character)["ledger"]) == len(file["ledger"])
        assert markdown.stat_block(builder).startswith("## ")


@given(st.binary(max_size=200))
def test_arbitrary_bytes_are_no_character_file(content):
    with pytest.raises(NotACharacterFile):
        checking.read_file(content)


def test_an_accounts_own_download_offers_its_characters_and_no_errors(owner):
    owner.copy("portek").client.post(f"/characters/{owner.pk}/delete/", {"nonce": "1"})
    content = owner.copy("rikka").client.get("/accounts/data.zip").getvalue()
    preview(owner, content, name="athas-data.zip")
    assert not owner.page.select(".notice.error")
    boxes = {e.parent.bdi.text: e.has_attr("checked") for e in owner.page.select("[name=keep]")}
    assert boxes == {"Rikka": True, "Portek": False}


def test_our_own_foundry_export_is_named_with_the_file_to_bring(rikka):
    told = preview(rikka, download(rikka, "file/foundry/")).text(".notice.error")
    assert "Foundry VTT" in told
    assert "Print and share, then Character file" in told


def test_numbers_written_as_text_are_kept_as_numbers(rikka):
    file = download(rikka.tap("more-wounds", "more-wounds"))
    imported = download(keep(preview(rikka, json.loads(json.dumps(file), parse_int=str))))
    assert imported == file


def test_importing_twice_says_that_it_is_done(rikka):
    url = preview(rikka, download(rikka)).url
    assert "already imported" in keep(rikka).visit(url).notice
