"""The ready-made characters as shipped, and the pages that offer them."""

import json

import pytest

from characters.files import exporting, samples
from characters.games import GAME_PAGES, Ruleset, open_character
from rules.catalog import fixtures, releases
from rules.darksun.engine.rulebook import Weapon
from rules.games import GAMES
from tests.support.ledgers import checked

WITHOUT_FOOD = {"portek", "kachka"}  # their builds are as 0.1.0 shipped them


def opened(game):
    return {slug: open_character(each) for slug, each in samples.of_game(game).items()}


def links(visitor, game):
    forms = visitor.page.select(f"form[action^='/samples/{game}/']")
    return [form["action"].split("/")[3] for form in forms]


@pytest.mark.parametrize("game", GAME_PAGES)
def test_the_samples_are_finished_and_legal_and_can_be_opened_and_copied(guest, game):
    assert samples.of_game(game)
    for slug, sample in samples.of_game(game).items():
        report = checked(exporting.export(sample))
        assert (report["problems"], report["warnings"]) == ([], [])
        assert report["sheet"]["finished"]
        assert guest.visit(f"/samples/{game}/{slug}/").text("h1") == sample.name
        assert checked(exporting.export(guest.copy(slug, game).character)) == report


@pytest.mark.parametrize(("game", "count"), [("darksun", 10), ("iroas", 7)])
def test_each_one_that_ships_is_offered_with_a_role_a_hook_and_a_story(db, game, count):
    offered = list(samples.on_offer(Ruleset.newest_or_404(game)))
    assert len(offered) == count
    for each in offered:
        assert each.role and 0 < len(each.hook) <= 110
        assert each.file.extras["details"].keys() >= {"pronouns", "age", "appearance", "background"}


def test_they_cover_every_race_and_nation(rulebooks, db):
    assert {each.origin for each in opened("darksun").values()} == set(rulebooks["darksun"].races)
    nations = rulebooks["iroas"].options_at["nation"]
    assert sorted(each.origin for each in opened("iroas").values()) == sorted(nations)


def test_each_dark_sun_one_has_spent_its_xp_and_is_armed_and_provisioned(db):
    for slug, builder in opened("darksun").items():
        build = builder.draft.build
        items = {id_: each.item for id_, each in build.possessions.items()}
        provided = {getattr(item, "provides", "") for item in items.values()}
        assert build.xp_available == 0
        assert any(isinstance(items[id_], Weapon) for id_ in builder.character.play["equipped"])
        assert "water" in provided and ("food" in provided or slug in WITHOUT_FOOD)


@pytest.mark.parametrize("game", GAME_PAGES)
def test_the_front_page_shows_a_few_and_links_anyone_to_all(owner, gm, stranger, guest, game):
    slugs = list(samples.of_game(game))
    for visitor in (owner, gm, stranger, guest):
        assert links(visitor.visit("/"), game) == slugs[:3]
        visitor.visit(visitor.page.find(id=f"all-{game}")["href"])
        assert links(visitor, game) == slugs
    assert guest.client.get("/samples/chess/").status_code == 404


def test_a_release_from_before_the_table_has_none(guest):
    snapshot = releases.listed("iroas")[0].snapshot
    del snapshot["ready_mades"]
    releases.publish(GAMES["iroas"], snapshot=snapshot)
    assert (links(guest.visit("/"), "iroas"), len(links(guest, "darksun"))) == ([], 3)
    assert "no ready-made" in guest.visit("/samples/iroas/").text("main")


def test_a_game_with_no_table_shows_the_files_in_its_samples_folder(guest, monkeypatch, tmp_path):
    (tmp_path / "samples").mkdir()
    file = samples.sample_files("iroas")["lykos"].extras
    (tmp_path / "samples" / "wolf.json").write_text(json.dumps(file))
    monkeypatch.delitem(GAMES["iroas"].catalog, "ready_mades")
    monkeypatch.setattr(fixtures, "folder", lambda game: tmp_path)
    monkeypatch.setattr(samples, "_from_files", samples._from_files.__wrapped__)  # not cached
    for url in ("/", "/samples/iroas/"):
        assert links(guest.visit(url), "iroas") == ["wolf"]
    assert guest.copy("wolf", "iroas").character.name == "Lykos"
