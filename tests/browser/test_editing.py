"""An admin who cannot program changes the rules, and no one's character is broken."""

import re

import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from athas.accounts.models import User
from characters.models import Player
from rules.catalog import releases, snapshots, writing
from rules.games import GAMES
from rules.models import Edit, Release
from tests.browser.eyes import assert_accessible
from tests.browser.hands import choose, figure, in_sheet, tap, unfolded

CHARACTERISTICS = ("brawn", "agility", "intellect", "cunning", "willpower", "presence")


@pytest.fixture(autouse=True)
def as_shipped(transactional_db):
    """These tests commit, so the catalog is put back from its own history."""
    shipped = {game: releases.newest(game) for game in GAMES}
    had = list(Release.objects.values_list("pk", flat=True))
    yield
    for edit in Edit.objects.order_by("-pk"):
        game = GAMES[edit.game]
        if edit.before:
            writing.write(game, {(edit.table, edit.slug): edit.before}, None, "")
        else:
            game.catalog[edit.table].objects.filter(slug=edit.slug).delete()
    Edit.objects.all().delete()
    Player.objects.all().delete()
    Release.objects.exclude(pk__in=had).delete()
    assert {slug: releases.hash_of(g, snapshots.take(g)) for slug, g in GAMES.items()} == shipped


@pytest.fixture
def admin(page):
    user = User.objects.create_user("editor", password="sand and silt")
    user.groups.add(Group.objects.get(name="Rules editors"))
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto("/admin/")
    page.fill("[name=login]", "editor")
    page.fill("[name=password]", "sand and silt")
    page.keyboard.press("Enter")
    page.wait_for_url("**/admin/")
    return page


def add(page, table, name, **numbers):
    page.goto(f"/admin/{table}/add/")
    page.locator("#id_name").press_sequentially(name)
    for field, value in numbers.items():
        page.fill(f"#id_{field}", str(value))


def open_entry(page, table, name):
    page.goto(f"/admin/{table}/?q={name}")
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def save(page):
    page.click("[name=_save]")
    expect(page.locator(".messagelist .success")).to_contain_text("successfully")


def add_effect(page, field, kind):
    page.select_option(f"[name={field}-add]", label=kind)
    page.click(f"[name={field}-add] + button")
    return page.get_by_role("group", name=kind)


def publish(page, game, impact):
    page.goto(f"/admin/catalog/{game}/publish/")
    expect(page.locator("#progress")).to_contain_text(impact)
    assert_accessible(page)
    page.click("#publish-it")
    expect(page.locator(".messagelist")).to_contain_text("Published")


def add_a_race_with_a_skill_choice(page):
    numbers = dict.fromkeys(CHARACTERISTICS, 2) | {"wounds_base": 11, "strain_base": 9, "xp": 100}
    add(page, "darksun/race", "Ssurran", **numbers)
    page.get_by_text("Add another Race ability").click()
    ability = page.locator("#abilities-0")
    ability.get_by_label("Name").press_sequentially("Desert Born")
    effect = add_effect(page, "abilities-0-effects", "Give free skill ranks")
    effect.get_by_label("The player's pick").first.check()
    ability.get_by_text("A choice for the player").click()
    page.select_option("#id_abilities-0-choice_type", "skill")
    for skill in ("Survival", "Nature"):
        page.locator("#id_abilities-0-choice_skills").get_by_label(skill).check()
    save(page)


def add_a_talent_for_soak(page):
    add(page, "darksun/talent", "Thick Scales")
    page.fill("#id_text", "Your hide adds [setback] and soak.")
    expect(page.locator(".preview svg")).to_have_count(1)
    page.get_by_label("Ranked").check()
    page.select_option("#id_activation", "passive")
    effect = add_effect(page, "effects", "Change a number (soak, thresholds…)")
    effect.get_by_label("Number").select_option("soak")
    effect.get_by_label("For each rank").check()
    assert_accessible(page)
    save(page)


def add_a_specialisation(page):
    add(page, "darksun/specialisation", "Sand Stalker")
    for skill in ("Stealth", "Perception", "Athletics", "Riding"):
        page.get_by_label(skill).check()
    for row in (1, 2):
        cell = page.get_by_role("group", name=f"Row {row}, column 1", exact=True)
        cell.get_by_label("Talent").select_option(label="Thick Scales")
    page.get_by_label("Link row 1, column 1 to row 2, column 1").press("Space")
    assert_accessible(page)
    save(page)


def add_a_current_life(page):
    add(page, "iroas/option", "Ferryman")
    page.select_option("#id_step", label="Current life")
    page.get_by_text("Add another Grant").click()
    page.select_option("#id_grants-0-trait", label="Speed")
    page.fill("#id_grants-0-amount", "2")
    save(page)


def test_new_content_is_added_published_and_built_with(admin):
    page = admin
    add_a_race_with_a_skill_choice(page)
    add_a_talent_for_soak(page)
    add_a_specialisation(page)
    add_a_current_life(page)
    for game in GAMES:
        publish(page, game, "Checked 0 characters")

    page.goto("/")
    page.click("text=Build for Dark Sun")
    tap(page, "#race-ssurran")
    for slug in ("sand-stalker", "thug"):
        tap(page, unfolded(page, f"#pick-{slug}"))
    skills = ("stealth", "perception", "athletics", "riding", "brawl", "coercion")
    tap(page, "#next", *(f"#add-career-{slug}" for slug in skills))
    tap(page, unfolded(page, "#add-desert-born-survival"))
    tap(page, "#next", *in_sheet("cell-sand-stalker-r1c1", "cell-sand-stalker-r2c1"))
    tap(page, "#next", "#next", "#roll")
    tap(page, unfolded(page, "#pick-psionic-charge"))
    page.fill("#name", "Sslith")
    tap(page, "#finish")
    if page.locator("dialog[open] .finish").count():
        tap(page, "dialog[open] .finish")
    expect(page.locator("h1")).to_have_text("Sslith")
    for id_, value in {"soak": "4", "wound-threshold": "13", "xp": "85"}.items():
        expect(figure(page, id_)).to_have_text(value)

    page.goto("/")
    page.click("text=Build for Iroas")
    for choice in ("aspida", "male strength", "huge", "youth", "street-rat intimidate", "coast"):
        choose(page, *choice.split())
    choose(page, "ferryman")
    tap(page, "#pick-charisma")
    page.fill("#die", "2")
    tap(page, "#use-roll", "#next", "#next")
    page.fill("#name", "Charon")
    page.click("#finish")
    expect(page.locator("h1")).to_have_text("Charon")
    expect(figure(page, "speed")).to_have_text("4")


def test_old_sheets_open_unchanged_after_a_new_price_a_cut_link_and_a_retired_item(admin):
    page, sheets = admin, {}

    def sheet():
        return re.sub(r"(?s)The rules have changed.*?differs\s*", "", page.inner_text("#page"))

    for sample in ("rikka", "portek", "hukaa", "kachka"):
        page.goto(f"/samples/darksun/{sample}/")
        tap(page, "text=Copy to my characters")
        page.reload()
        sheets[page.url] = sheet()

    open_entry(page, "darksun/specialisation", "Gladiator")
    page.fill("[name=cells-r1c1-cost]", "20")
    page.get_by_label("Link row 1, column 1 to row 2, column 1").uncheck()
    save(page)
    open_entry(page, "darksun/weapon", "Carrikal")
    page.get_by_label("Retired").check()
    save(page)
    publish(page, "darksun", "Checked 4 characters: 1 would become illegal")

    for url, before in sheets.items():
        page.goto(url)
        expect(page.locator("#outdated")).to_be_visible()
        assert sheet() == before
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(next(iter(sheets)))
    tap(page, "text=See what differs")
    expect(page.locator("#losses")).to_contain_text("Feral Strength (10 XP) is dropped")
    assert_accessible(page)
    tap(page, "#take-update")
    expect(page.locator("#outdated")).to_have_count(0)
    expect(page.locator("#page")).to_contain_text("Carrikal")
