import json

import pytest

from rules.darksun.models import Race
from rules.models import Edit
from tests.support.editor import Editor

pytestmark = pytest.mark.every_database

FORM = "#content-main form"


@pytest.fixture
def other(gm):
    return Editor(gm.client)


def mul():
    return Race.objects.get(slug="mul")


def test_the_second_to_save_is_told_what_the_first_changed_and_keeps_their_text(editor, other):
    other.entry("races", "mul")
    editor.edit("races", "mul", {"xp": 95})
    other.post(FORM, {"name": "Mule"})
    assert "editor changed this. Starting XP: 90 → 95" in other.errors
    assert (mul().name, mul().xp, other.page.find(id="id_name")["value"]) == ("Mul", 95, "Mule")
    other.post(FORM, {"xp": 95})
    assert (mul().name, mul().xp) == ("Mule", 95)


@pytest.mark.parametrize("path", ["accounts/user", "auth/group"])
def test_two_admins_cannot_overwrite_an_account_or_a_group_in_silence(editor, other, path):
    link = other.visit(f"/admin/{path}/").page.select_one("#result_list th a[href*=change]")
    second = Editor(other.client).visit(other.visit(link["href"]).url)
    name = "username" if "user" in path else "name"
    other.post(FORM, {name: "first"})
    assert "Someone else has saved this" in second.post(FORM, {name: "second"}).errors


def test_a_revert_names_the_later_changes_that_it_would_take_and_asks(editor):
    editor.edit("races", "mul", {"xp": 95}).edit("races", "mul", {"name": "Mule"})
    editor.catalog("changes").post(f"form[action*='/{Edit.objects.last().pk}/']")
    assert "Mul → Mule" in editor.text("#edits")
    assert mul().xp == 95
    editor.post("#revert")
    assert (mul().name, mul().xp) == ("Mul", 90)


def test_an_import_is_shown_again_if_its_entries_changed_since_the_dry_run(editor, other):
    entries = {"races": [{"slug": "mul", "xp": 100}]}
    editor.upload(
        json.dumps({"format": "athas-pack", "version": 1, "game": "darksun", "entries": entries})
    )
    other.edit("races", "mul", {"xp": 95})
    assert "95 → 100" in editor.post("#confirm").text("#changes")
    assert mul().xp == 95
    editor.post("#confirm")
    assert mul().xp == 100


def test_the_second_to_publish_one_draft_leaves_the_firsts_notes(editor, other):
    editor.edit("races", "mul", {"xp": 95})
    other.catalog("publish")
    editor.publish(notes="Muls are wiser")
    assert "just published" in other.post("#publish", {"notes": "Mine"}).notice
    assert "Muls are wiser" in other.text("#content-main")
