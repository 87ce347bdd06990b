"""Under other rules, a character keeps what it bought, or is told exactly what it loses."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.db import transaction

from athas.editors import impact
from characters.actions.updates import Update
from characters.files import exporting
from characters.games import game_of, open_character
from characters.models import Character
from rules.catalog import releases, snapshots, writing
from rules.darksun import models
from rules.engine.comparing import differences
from rules.games import GAMES
from rules.iroas.models import Grant
from tests.athas.editors.test_publishing import affected
from tests.characters.parties.conftest import Table
from tests.characters.test_updates import offered, update
from tests.characters.test_updates import preview as offer
from tests.support.documents import download, keep, preview
from tests.support.ledgers import ENHANCER, bought, cells, checked, codes, do

pytestmark = pytest.mark.one_database

ROUNDS = 8


@pytest.fixture
def knocker(rikka):
    """She has Knockdown, from Gladiator r2c2."""
    return rikka.holds(do("award", xp=40), *cells("gladiator", "r1c2", "r2c2"))


def swap(editor):
    return editor.edit("specialisations", "gladiator", {"cells-r2c2": "swift"})


def test_a_file_records_what_each_entry_bought_and_at_what_price(knocker):
    ledger = download(knocker.holds(do("award", xp=99), *ENHANCER))["ledger"]
    found = {(e.get("tree") or e.get("power"), e.get("cell")): e for e in ledger}
    assert found["gladiator", "r2c2"].items() >= {"talent": "knockdown", "listed": 10}.items()
    assert found["enhance", "r1c2"].keys() >= {"talent", "listed"}
    assert next(e for e in ledger if e.get("item") == "shield")["listed"] > 0


def test_the_editor_and_the_owner_are_told_that_a_cells_talent_is_lost(editor, knocker):
    [seen] = affected(swap(editor))
    assert "would become illegal" in seen and "Knockdown (10 XP) is dropped" in seen
    editor.publish()
    assert "no Knockdown there: that cell holds Swift" in offer(knocker).text("#losses")
    assert "Knockdown" in knocker.play("log").text()
    assert update(knocker).figure("xp") == "35"
    assert not {"knockdown", "swift"} & set(+open_character(knocker.character).build.talents)


def test_a_file_from_before_the_swap_names_the_talent_and_does_not_become_another(editor, knocker):
    file = download(knocker)
    swap(editor).publish()
    file["release"] = "f" * 64  # from another site
    assert codes(checked(file)) == [(len(file["ledger"]) - 1, "unknown")]
    shown = preview(knocker, file).text("main")
    assert "all legal" not in shown and "Knockdown in the Gladiator tree" in shown
    repair = keep(knocker).text()
    assert "Knockdown" in repair and "r2c2" not in repair
    assert "Swift" not in knocker.sheet().text()


def test_a_powers_cell_that_holds_another_upgrade_is_lost_by_name(editor, rikka):
    rikka.holds(do("award", xp=99), *ENHANCER)
    grid = models.PowerCell.objects.filter(power__slug="enhance")
    was = grid.get(row=3, column=2).upgrade
    grid.filter(row=3, column=2).update(upgrade=grid.exclude(upgrade=was).first().upgrade)
    editor.publish()
    name = open_character(rikka.character).draft.lines[-1].title
    assert f"The Enhance tree has no {name} there" in offer(rikka).text("#losses")


def test_an_iroas_option_that_gives_something_else_is_told_of(editor, owner):
    file = download(owner.copy("corky", "iroas")) | {"release": "f" * 64}
    Grant.objects.filter(option__slug="huge", trait__slug="strength").update(amount=2)
    assert "Strength:" in affected(editor, "iroas")[0]
    editor.publish("iroas")
    assert "Strength" in offer(owner).text("#numbers")
    assert "Huge gave" in preview(owner, file).text("main")


def test_an_import_under_other_rules_keeps_its_money_and_shows_what_differs(editor, rikka):
    file = download(rikka) | {"release": "f" * 64}
    editor.edit("armour", "chitin-armour", {"soak": 1, "price_bits": 9000}).publish()
    shown = preview(rikka, file).text("main")
    assert "all legal" not in shown and "Soak 6 → 5" in shown
    assert "Chitin Armour was listed at" in shown
    assert keep(rikka).sheet().figure("money") == "163 cp"


def test_a_weapons_new_skill_shows_as_new_dice(editor, rikka):
    editor.edit("weapons", "carrikal", {"skill": models.Skill.objects.get(slug="brawl").pk})
    assert "Attack: Carrikal" in affected(editor)[0]
    editor.publish()
    assert "Brawl, 2 proficiency" in offer(rikka).text("#numbers")


def test_the_editor_sees_who_owns_what_is_repriced_or_retired(editor, rikka):
    editor.edit("weapons", "carrikal", {"price_bits": 30000})
    [seen] = affected(editor.edit("gear", "backpack", {"retired": "on"}))
    assert "Carrikal was listed at" in seen and "Item: Backpack: retired" in seen
    editor.publish()
    assert "Backpack Retired" in update(rikka).text(".belongings")


def test_repair_gives_what_a_fresh_import_would_though_an_item_is_retired(editor, rikka, stranger):
    file = download(rikka) | {"release": "f" * 64}
    editor.edit("races", "mul", {"xp": 60}).publish()
    repair = keep(preview(stranger, file)).url
    assert stranger.character.refused
    editor.edit("races", "mul", {"xp": 90}).edit("weapons", "carrikal", {"retired": "on"})
    editor.publish()
    assert "All repaired" in update(stranger).visit(repair).tap("repair").sheet().notice
    repaired, fresh = download(stranger), download(keep(preview(rikka, file)))
    assert [repaired[key] for key in ("ledger", "equipped", "figures")] == [
        fresh[key] for key in ("ledger", "equipped", "figures")
    ]


@pytest.mark.parametrize(("quantity", "cost"), [(4, -40), (6, 100)])
def test_a_repriced_stack_keeps_its_price_when_its_quantity_changes(editor, mul, quantity, cost):
    mul.holds(do("buy", id="javelin", item="javelin", quantity=5), *bought("chitin-armour"))
    editor.edit("weapons", "javelin", {"price_bits": 1000}).publish()
    had = open_character(update(mul).character).build
    mul.step("gear", "?shelf=owned").submit("stack-javelin", quantity=quantity)
    now = open_character(mul.character).build
    assert (had.bits - now.bits, "chitin-armour" in now.possessions) == (cost * 10, True)


def reopened(visitor):
    return visitor.sheet().send(f"action=reopen&revision={visitor.character.revision}")


def test_the_way_back_from_a_reopened_creation_never_holds_another_talent(editor, rikka):
    reopened(rikka)
    editor.edit("races", "mul", {"wounds_base": 12}).publish()
    assert update(rikka).character.play["held"]["ledger"] == rikka.character.ledger
    editor.edit("specialisations", "gladiator", {"cells-r1c3": "swift"}).publish()
    assert update(rikka).character.play["held"]["ledger"] == []


def test_a_reopened_import_names_its_losses_and_keeps_its_prices(editor, knocker):
    knocker.holds(*bought("knife"))
    money = knocker.figure("money")
    file = download(reopened(knocker)) | {"release": "f" * 64}
    swap(editor).edit("weapons", "knife", {"price_bits": 900}).publish()
    shown = preview(knocker, file).text("main")
    assert "On finishing again: Knockdown (10 XP) is dropped" in shown and "all legal" not in shown
    assert keep(knocker).step("review").tap("finish").answer().sheet().figure("money") == money


def test_a_download_that_is_edited_by_hand_is_told_that_its_price_is_not_the_lists(rikka):
    file = download(rikka)
    next(raw for raw in file["ledger"] if raw.get("item") == "backpack")["item"] = "war-crodlu"
    shown = preview(rikka, file).text("main")
    assert "War Crodlu was listed at" in shown and "all legal" not in shown


def test_a_change_to_a_mounts_stat_block_is_shown(editor, rikka):
    rikka.holds(do("buy", id="mount", item="crodlu", paid=0))
    models.Adversary.objects.filter(slug="crodlu").update(soak=1)
    assert "Stat block: Crodlu: Soak 3 → Soak 1" in affected(editor)[0]


def test_iroas_owners_hear_of_what_they_have_and_not_of_what_they_have_lost(editor, owner):
    build = open_character(owner.copy("corky", "iroas").character).build
    house, ravdos = next(e.house for e in build.gear if e.house), build.ravdoi[0].ravdos.slug
    owner.holds(do("lose", ravdos=ravdos))
    editor.edit("house_items", house, {"wealth": 8}, "iroas")
    assert "Wealth 8" in affected(editor, "iroas")[0]
    editor.edit("ravdoi", ravdos, {"retired": "on"}, "iroas").publish("iroas")
    assert "is retired" not in update(owner).text()


def test_a_return_to_earlier_rules_shows_its_notes_to_a_gm_and_after_an_addition(editor, rikka, gm):
    models.WildTalent.objects.create(slug="dowsing", name="Dowsing")
    editor.edit("races", "mul", {"wounds_base": 12}).publish(notes="Tougher.")
    editor.visit(editor.page.select_one("#releases a")["href"]).post("#publish", {"notes": "Oops."})
    assert "Oops." in offer(rikka).text()
    assert "Oops." in Table(gm, "darksun").page(gm, "members/").text("#which-release option")


def edited_at_random(snapshot, slugs, dice):
    """One number moved, or one slug or switch changed, in an entry that the character has."""
    rows = snapshots.keyed(snapshot)
    key = dice.choice([key for key in rows if key[1] in slugs])
    row = deepcopy(rows[key])
    holder, name = dice.choice(list(places(row)))
    if type(value := holder[name]) is str:
        tables = [table for table, slug in rows if slug == value] or [None]
        holder[name] = dice.choice([slug for table, slug in rows if table == tables[0]] or [value])
    else:
        holder[name] = not value if type(value) is bool else value + dice.choice((-1, 1, 2))
    return {key: row}


def places(value):
    for name, each in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(each, dict | list):
            yield from places(each)
        elif each is not None and name not in ("slug", "name", "text", "erratum", "position"):
            yield value, name


def as_drawn(visitor):
    """The sheet's lines, less explanations. It owes nothing to the comparison under test."""
    Character.objects.filter(pk=visitor.pk).update(wizard={})  # or it offers to undo the update
    page = BeautifulSoup(visitor.sheet().response.text, "lxml").find(id="page")
    for explanation in page.select("[popover]"):
        explanation.decompose()
    dice = [each.get("aria-label") or each.text for each in page.select(".pool")]
    return Counter([*page.stripped_strings, *dice])


@pytest.mark.parametrize(
    ("game", "sample"), [("darksun", "rikka"), ("darksun", "portek"), ("iroas", "thaleia")]
)
def test_after_any_edit_the_sheet_differs_only_as_the_preview_said(owner, game, sample):
    dice, start = Random(sample), owner.copy(sample, game).character
    shipped, old, drawn = start.release.snapshot, open_character(start), as_drawn(owner)
    slugs = {"core", *exporting.encoded(exporting.export(start)).decode().split('"')}
    outcomes = []
    while len(outcomes) < ROUNDS:
        edit = edited_at_random(shipped, slugs, dice)
        with suppress(writing.BadEntry, releases.BrokenCatalog), transaction.atomic():
            writing.write(GAMES[game], edit, None, "")
            release = releases.publish(GAMES[game]).pk
            said, seen = Update(old, release), impact.batch(game, release).affected
            told = any((said.differences, said.carried.lost, said.carried.repriced))
            assert [each.differences for each in seen] == [said.differences] * told
            new = open_character((update(owner) if offered(owner) else owner).character)
            assert (
                differences(
                    game_of(old).comparer.whole_sheet(old), game_of(new).comparer.whole_sheet(new)
                )
                == said.differences
            )
            assert told or as_drawn(owner) == drawn, edit
            outcomes.append(told)
            transaction.set_rollback(True)
    assert set(outcomes) == {True, False}
