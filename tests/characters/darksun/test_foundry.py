"""The actor, put through the formulas with which Foundry's Genesys system reads one."""

import json

import pytest

from characters.darksun.exports import foundry
from characters.games import open_character
from characters.importing.arrivals import arrive
from rules import checking
from rules.catalog import fixtures
from rules.engine.ready_made import as_file
from tests.support.documents import download
from tests.support.ledgers import CASES, case, do

FILES = {path.stem: case(path.stem)["character"] for path in CASES.glob("darksun-*.json")}
READY = [row["fields"] for row in fixtures.shipped("darksun") if "build" in row["fields"]]
FILES |= {each["slug"]: as_file("darksun", each["build"]).extras for each in READY}


def as_foundry_shows(actor):
    system, brawn = actor["system"], actor["system"]["characteristics"]["brawn"]
    things = [(i["type"], i["system"]) for i in actor["items"] if "encumbrance" in i["system"]]
    worn = [each for kind, each in things if kind == "armor" and each["state"] == "equipped"]
    load = sum(each["encumbrance"] * each["quantity"] for _, each in things)
    load -= sum(min(3, each["encumbrance"]) for each in worn)
    journal = system["experienceJournal"]["entries"]
    return {
        "soak": system["soak"] + brawn + sum(each["soak"] for each in worn),
        "defense": [
            min(4, system["defense"][side] + sum(each["defense"] for each in worn))
            for side in ("melee", "ranged")
        ],
        "load": system["encumbrance"]["value"] + load,
        "threshold": 5 + brawn + system["encumbrance"]["threshold"],
        "xp": sum(each["amount"] for each in journal),
    }


@pytest.mark.parametrize("name", sorted(FILES))
def test_foundrys_formulas_give_our_numbers(db, name):
    builder = arrive(checking.read_file(json.dumps(FILES[name]).encode())).builder
    sheet = builder.sheet
    assert as_foundry_shows(json.loads(foundry.export(builder))) == {
        "soak": sheet.soak.value,
        "defense": [sheet.melee_defense.value, sheet.ranged_defense.value],
        "load": sheet.encumbrance.value,
        "threshold": sheet.encumbrance_threshold.value,
        "xp": builder.build.xp_available,
    }


def test_the_actor_has_every_skill_under_its_own_id_and_notes_as_text(rikka):
    actor = download(rikka.submit("notes-form", notes="<b>hi</b>"), "file/foundry/")
    skills = {item["_id"] for item in actor["items"] if item["type"] == "skill"}
    assert len(skills) == len(open_character(rikka.character).book.skills)
    assert "&lt;b&gt;hi" in actor["system"]["notes"]


def test_the_actor_has_its_version_every_attack_its_standing_dice_and_no_markup(rikka):
    spear = do("buy", id="spear", item="short-spear", paid=0)
    rikka.holds(spear, do("award", xp=5, note="<img src=x onerror=alert(1)>"))
    builder = open_character(rikka.character)
    actor = json.loads(foundry.export(builder))
    assert all(each["_stats"]["coreVersion"] for each in (actor, *actor["items"]))
    weapons = [each["name"] for each in actor["items"] if each["type"] == "weapon"]
    assert len(weapons) == len(builder.sheet.attacks)
    assert "Unarmed" in weapons and any("thrown" in name.lower() for name in weapons)
    assert "<img" not in json.dumps(actor)


def test_standing_dice_become_effects(rikka):
    rikka.holds(do("buy", id="a", item="waterskin", quantity=12, paid=0))
    builder = open_character(rikka.character)
    always = {pool.skill.name for pool in builder.sheet.pools.values() if pool.always}
    changes = [
        c for each in json.loads(foundry.export(builder))["effects"] for c in each["changes"]
    ]
    assert {each["key"].removeprefix("genesys.pool.skill.self.") for each in changes} == always
    assert "S" in next(each["value"] for each in changes if each["key"].endswith("Athletics"))
