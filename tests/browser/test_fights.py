"""A short fight in each game, on a phone."""

import pytest
from playwright.sync_api import expect

from characters.forms import DICE
from tests.browser.hands import assert_accessible, figure, settled, tap


@pytest.fixture(autouse=True)
def fourth_faces(monkeypatch):
    monkeypatch.setattr(DICE, "choice", lambda faces: faces[3])


def copy(page, sample):
    page.goto(f"/samples/{sample}/")
    page.click("text=Copy to my characters")
    page.wait_for_url("**/characters/*/")


def back_to_the_sheet(page):
    page.click("#back")
    expect(page.locator("#tracker")).to_be_visible()
    settled(page)


def test_a_dark_sun_fight(page):
    copy(page, "darksun/rikka")
    page.click(".attacks .pool")
    page.wait_for_url("**/roll/*")
    # With no pause between taps, the roll must still have every die.
    for control in ("#more-add-setback", "#more-add-setback", "#difficulty-3", "#roll"):
        page.click(control)
    expect(page.locator(".rolls .face")).to_have_count(4 + 2 + 3)
    expect(page.locator(".verdict")).to_have_text("Hit 15 damage, less soak")
    assert_accessible(page)
    back_to_the_sheet(page)

    page.fill("#hit-damage", "12")
    page.fill("#hit-pierce", "2")
    tap(page, "#hit-wounds", "#more-strain", "#tick-psionic-charge-0", "#injury")
    expect(page.locator("#meter-strain b")).to_have_text("3")
    page.select_option("dialog [name=injury]", "slightly-dazed")
    tap(page, "dialog .finish")
    expect(page.locator("#meter-wounds b")).to_have_text("8")
    expect(page.locator(".attacks .dice").first).to_have_accessible_name(
        "1 proficiency, 3 ability, 1 setback"
    )
    page.fill("#notes", "The gith took my shield")
    assert_accessible(page)
    tap(page, "#end-encounter", "dialog .finish")
    expect(page.locator("#meter-strain b")).to_have_text("0")
    expect(page.locator("#tick-psionic-charge-0")).to_have_attribute("aria-pressed", "false")
    page.reload()
    expect(page.locator("#notes")).to_have_value("The gith took my shield")


def test_an_iroas_fight(page):
    copy(page, "iroas/corky")
    page.click(".weapons .roll-link")
    page.fill("#set-target", "8")
    page.click("#roll")
    expect(page.locator(".verdict")).to_have_text(["Hit 12 against 8", "16 damage"])
    expect(page.locator("#odds-hit")).to_have_text("92%")
    assert_accessible(page)
    back_to_the_sheet(page)

    for damage, kind in (("7", "lethal"), ("14", "bruising")):
        page.fill("#hit-damage", damage)
        tap(page, f"#hit-{kind}")
    expect(page.locator("#tracker .urgent")).to_have_text("Unconscious")
    assert_accessible(page)
    tap(page, "#undo-hurt")
    expect(page.locator("#track")).to_have_text("7 of 16")


def test_a_second_tap_before_the_reply_does_nothing_more(page):
    copy(page, "darksun/rikka")
    page.click("#to-xp")
    page.fill("#earn-xp", "10")
    page.locator("#add-xp").evaluate("button => { button.click(); button.click(); }")
    settled(page)
    page.reload()
    expect(figure(page, "xp")).to_have_text("10")


def test_the_compendium_is_searched_as_you_type(page):
    page.goto("/compendium/")
    page.fill("#q", "gíth warr")
    page.click(".hits >> text=Gith Warrior")
    page.fill("[name=group]", "4")
    page.click("text=Set the group")
    expect(page.locator(".creature")).to_contain_text("Wounds 20 (5 each)")
    assert_accessible(page)
