"""A short fight in each game, on a phone."""

import pytest
from playwright.sync_api import expect

from characters.forms import DICE
from tests.browser.eyes import assert_accessible
from tests.browser.hands import as_visitor, figure, settled, tap
from tests.characters.parties.conftest import Table
from tests.conftest import signed_in


@pytest.fixture(autouse=True)
def fourth_faces(monkeypatch):
    monkeypatch.setattr(DICE, "choice", lambda faces: faces[3])


def copy(page, sample):
    page.goto(f"/samples/{sample}/")
    page.click("text=Copy to my characters")
    page.wait_for_url("**/characters/*/")


def test_a_phones_first_screen_has_attacks_and_best_skills_and_keeps_wounds_in_view(page):
    copy(page, "darksun/rikka")
    for control in (
        *page.locator(".attacks .pool").all()[:2],
        *page.locator(".best-skills a").all(),
    ):
        expect(control).to_be_in_viewport(ratio=1)
    page.click("#tab-skills")
    page.locator(".skill-table .pool").last.scroll_into_view_if_needed()
    for figure_ in ("#meter-wounds", "#meter-strain", "#figure-soak", "#figure-ranged"):
        expect(page.locator(figure_)).to_be_in_viewport(ratio=1)
    expect(page.locator("#attacks")).to_be_hidden()
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(page.locator("#attacks")).to_be_visible()


def test_a_round_takes_three_taps_an_attack_with_no_page_change_and_nothing_typed(
    new_context, live_server, page, gm, owner, django_user_model
):
    table = Table(gm, "darksun")
    players = [owner, *(signed_in(django_user_model, name) for name in ("second", "third"))]
    for player, sample in zip(players, ("rikka", "portek", "sefa"), strict=True):
        table.join(player.copy(sample))
    table.page(gm, "fight/")
    for adversary in ("gith-warrior", "belgoi-craven"):
        gm.submit("add-foe", "add-seen", adversary=adversary, number=10)
    foes = list(table.party.state["fight"]["foes"])
    for success, id_ in enumerate([*foes, *(each.pk for each in players)]):
        gm.tap(f"initiative-{id_}-typed").answer(success=success, advantage=0)

    screen = as_visitor(page, live_server, gm)
    screen.goto(table.url + "fight/")
    sheets = [as_visitor(new_context().new_page(), live_server, each) for each in players]
    for sheet, player in zip(sheets, players, strict=True):
        sheet.goto(f"/characters/{player.pk}/")
    loads, taps = [], []
    for each in (screen, *sheets):
        each.on("load", loads.append)

    def taking(device, *controls):
        taps.append(len(controls))
        tap(device, *controls)

    taking(screen, "#next-turn")
    for sheet, foe in zip(sheets, (*foes, foes[0]), strict=True):
        expect(sheet.locator("#fight .urgent")).to_have_text("You can act")
        taking(sheet, f"#strike-0-{foe}", "#roll", "#apply")
    for foe, player in zip(foes, players[1:], strict=True):
        expect(screen.locator(f"#foe-{foe}.yours")).to_be_visible()
        taking(screen, f"#strike-{foe}-0-{player.pk}", "#roll", "#apply")

    assert (sum(taps), max(taps), loads) == (16, 3, [])
    expect(screen.locator("#round")).to_have_text("Round 2")
    assert all(each["wounds"] for each in table.party.state["fight"]["foes"].values())
    wounds = players[2].character.play["wounds"]
    expect(sheets[2].locator("#meter-wounds b")).to_have_text(str(wounds))
    assert_accessible(screen)
    assert_accessible(sheets[2])


def test_a_dark_sun_fight(page):
    copy(page, "darksun/rikka")
    page.click(".attacks .pool")
    # With no pause between taps, the roll must still have every die.
    for control in ("#more-add-setback", "#more-add-setback", "#difficulty-3", "#roll"):
        page.click(control)
    expect(page.locator(".rolls .face")).to_have_count(4 + 2 + 3)
    expect(page.locator(".verdict")).to_have_text("Hit 15 damage, before soak")
    assert_accessible(page)
    tap(page, "#done")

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
    assert_accessible(page)
    page.click("#tab-story")
    page.fill("#notes", "The gith took my shield")
    tap(page, "#tab-play", "#end-encounter", "dialog .finish")
    expect(page.locator("#meter-strain b")).to_have_text("0")
    expect(page.locator("#tick-psionic-charge-0")).to_have_attribute("aria-pressed", "false")
    page.reload()
    expect(page.locator("#notes")).to_have_value("The gith took my shield")


def test_an_iroas_fight(page):
    copy(page, "iroas/corky")
    page.click(".weapons .roll-link")
    page.fill("#set-target", "8")
    expect(page.locator("#odds-hit")).to_have_text("92%")
    page.click("#roll")
    expect(page.locator(".verdict")).to_have_text(["Hit 12 against 8", "16 damage"])
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator(".weapons .roll-link")).to_be_focused()

    for damage, kind in (("7", "lethal"), ("14", "bruising")):
        page.fill("#hit-damage", damage)
        tap(page, f"#hit-{kind}")
    expect(page.locator("#tracker .urgent")).to_have_text("Unconscious")
    assert_accessible(page)
    tap(page, "#undo-hurt")
    expect(page.locator("#track")).to_have_text("7 of 16")


def test_a_second_tap_before_the_reply_does_nothing_more(page):
    copy(page, "darksun/rikka")
    tap(page, "#open-buying", "#to-xp")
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
