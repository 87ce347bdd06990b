"""The actor, put through the formulas with which Foundry's Genesys system reads one."""

import json

import pytest

from characters import files
from characters.builders import open_character
from characters.darksun import foundry
from characters.importing.arrivals import arrive
from rules import checking
from tests.documents import download
from tests.ledgers import CASES, case

FILES = {path.stem: case(path.stem)["character"] for path in CASES.glob("darksun-*.json")}
FILES |= {slug: file.extras for slug, file in files.sample_files("darksun").items()}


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
