from playwright.sync_api import expect

from tests.browser.eyes import assert_accessible
from tests.browser.hands import choose, figure, press, press_link, tap


def test_the_books_example_corky_is_built_by_clicking(page):
    page.goto("/")
    page.click("text=Build for Iroas")
    assert_accessible(page)
    choose(page, "aspida")
    assert_accessible(page)
    choose(page, "male", "strength")
    choose(page, "huge")
    choose(page, "youth")
    choose(page, "street-rat", "intimidate")
    choose(page, "coast")
    choose(page, "infantry", "edged-weapons")
    assert_accessible(page)
    tap(page, "#pick-charisma")
    page.fill("#die", "2")
    tap(page, "#use-roll")
    assert_accessible(page)
    tap(page, "#next")
    assert_accessible(page)
    tap(page, "#tab-3", "#buy-eternal-torch")
    assert_accessible(page)
    tap(page, "#next")
    page.fill("#name", "Corky")
    assert_accessible(page)
    page.click("#finish")

    expect(page.locator("h1")).to_have_text("Corky")
    for id_, value in {"parry": 8, "dodge": 5, "speed": 2, "health": 16, "wealth": 3}.items():
        expect(figure(page, id_)).to_have_text(str(value))
    assert_accessible(page)


def test_a_life_and_its_gear_are_chosen_by_keyboard(page):
    page.goto("/")
    press_link(page, "text=Build for Iroas", "**/nation/")
    life = {"thirio": "gender", "male": "size", "small": "age", "elderly": "early-life"}
    life |= {"noble": "environment", "wolf": "current-life"}
    for option, following in life.items():
        press(page, f"#option-{option}")
        if page.locator("dialog").count():
            page.keyboard.press("Space")
            press(page, "dialog .finish")
        page.wait_for_url(f"**/{following}/")
    press(page, "#option-hunter")
    assert_accessible(page)
    for key in ("Space", "Tab", "Space"):
        page.keyboard.press(key)
    press(page, "dialog .finish")
    page.wait_for_url("**/bonus/")
    press(page, "#pick-wits")
    page.wait_for_url("**/calculation/")
    press(page, "#roll")
    page.wait_for_url("**/gear/")
    press(page, "#tab-3", "#buy-beast-totem")
    assert_accessible(page)
    for key in ("ArrowDown", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    press(page, "dialog .finish", "#tab-4", "#take-double-axe")
    assert_accessible(page)
    press(page, "#tab-5")
    assert_accessible(page)
    press(page, "#weapon-name", key=None)
    page.keyboard.type("Sling")
    press(page, "#take-written", "#tab-2")

    expect(page.locator("#owned h3 bdi")).to_have_text(["Beast Totem", "Double Axe", "Sling"])
    assert_accessible(page)
