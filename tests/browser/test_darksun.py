from playwright.sync_api import expect

from tests.browser.eyes import assert_accessible
from tests.browser.hands import figure, in_sheet, press, press_link, tap


def test_a_character_is_built_from_start_to_finish_by_keyboard_on_a_phone(page):
    def go_on(slug):
        assert_accessible(page)
        press_link(page, "#next", f"**/{slug}/")

    def choose(selector, opens):
        assert_accessible(page)
        press(page, selector)
        page.wait_for_url(f"**/{opens}/")
        expect(page.locator("h1")).to_be_focused()

    page.goto("/")
    press_link(page, "text=Build for Dark Sun", "**/race/")
    choose("#race-mul", "career")
    press(page, "#pick-gladiator", "#more-careers > summary")
    choose("#pick-psion", "characteristics")
    press(page, "#buy-brawn", "#buy-agility", "#undo-agility")
    expect(page.locator("#buy-agility")).to_be_focused()
    go_on("free-ranks")
    skills = ("brawl", "charm", "discipline", "melee-light", "psionics")
    press(page, *(f"#add-career-{slug}" for slug in skills))
    choose("#add-career-vigilance", "skills")
    press(page, "#buy-melee-light")
    go_on("talents")
    press(page, *in_sheet("cell-gladiator-r1c1"), "#tab-2", *in_sheet("cell-psion-r1c2"))
    assert_accessible(page)
    page.keyboard.press("Space")  # the first option, Bind, has the focus
    press(page, "dialog button")
    expect(page.locator("#tree-psion-r1c2 > .term")).to_be_focused()
    go_on("psionics")
    press(page, *in_sheet("cell-bind-r1c1"))
    go_on("gear")
    assert_accessible(page)
    press(page, "#tab-3", "#buy-carrikal", "#q", key="Enter")
    page.keyboard.type("chitin armour")
    expect(page.locator(".ware").first).to_contain_text("Chitin Armour")
    press(page, "#buy-chitin-armour", "#tab-2", "#attachments-carrikal summary")
    press(page, "#fit-carrikal-serrated-edge")
    go_on("motivation")
    choose("#roll", "wild-talent")
    press(page, "#wild-talents > summary")
    choose("#pick-psionic-charge", "review")
    press_link(page, "#part-details", "**/details/")
    assert_accessible(page)
    press(page, "#name", key=None)
    page.keyboard.type("Рикка")
    press_link(page, "#next", "**/review/")
    assert_accessible(page)
    press(page, "#finish")

    expect(page.locator("h1")).to_have_text("Рикка")
    expect(page.locator("#notices")).to_contain_text("pocket money")
    for id_, value in {"brawn": "4", "wound-threshold": "16", "soak": "6", "xp": "20"}.items():
        expect(figure(page, id_)).to_have_text(value)
    assert_accessible(page)
    press(page, "#figure-soak")
    expect(page.locator("#why-soak")).to_contain_text("Chitin Armour")
    assert_accessible(page)


def test_the_other_pages_are_accessible_on_a_phone_and_a_laptop(page):
    page.goto("/samples/darksun/portek/")
    page.click("text=Copy to my characters")
    pages = [page.url, f"{page.url}details/", "/", "/characters/", "/samples/darksun/hukaa/"]
    pages += ["/samples/iroas/thaleia/", "/accounts/signup/", "/advisor/darksun/?aim1=stealth"]
    pages.append("/samples/darksun/")
    pages.append(f"{page.url}play/talents/?tree=*&goal=power:move:r2c1")
    laid_out_anew = [page.url, "/", "/samples/iroas/thaleia/", pages[-1]]
    for width, urls in ((360, [*pages, "/accounts/login/", "/nowhere/"]), (1280, laid_out_anew)):
        page.set_viewport_size({"width": width, "height": 800})
        for url in urls:
            page.goto(url)
            assert_accessible(page)


def test_the_advisor_finishes_a_draft_and_one_tap_undoes_it(page):
    page.goto("/")
    tap(page, "text=Build for Dark Sun", "#race-elf", "#finish-for-me")
    assert_accessible(page)
    tap(page, "dialog .finish", "#undo-bulk")
    expect(page.locator(".banner")).to_contain_text("Unnamed character")


def test_how_to_play_fits_one_screen_of_a_phone(page):
    for sheet in ("/samples/darksun/rikka/", "/samples/iroas/corky/"):
        page.goto(f"/how-to-play/{sheet.split('/')[2]}/?from={sheet}")
        page.evaluate("document.fonts.ready")
        parts = page.locator(".guide li")
        expect(parts).to_have_count(4)
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=1)
        assert_accessible(page)
