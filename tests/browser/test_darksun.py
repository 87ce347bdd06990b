from playwright.sync_api import expect

from tests.browser.hands import assert_accessible, figure, press, press_link, tap


def test_a_character_is_built_from_start_to_finish_by_keyboard_on_a_phone(page):
    def go_on(slug):
        assert_accessible(page)
        press_link(page, "#next", f"**/{slug}/")

    page.goto("/")
    press_link(page, "text=Build for Dark Sun", "**/race/")
    press(page, "#race-mul")
    go_on("career")
    press(page, "#pick-gladiator", "#pick-psion")
    expect(page.locator("#your-career")).to_be_in_viewport()
    go_on("free-ranks")
    skills = ("brawl", "charm", "discipline", "melee-light", "psionics", "vigilance")
    press(page, *(f"#add-career-{slug}" for slug in skills))
    go_on("characteristics")
    press(page, "#buy-brawn", "#buy-agility", "#undo-agility")
    expect(page.locator("#buy-agility")).to_be_focused()
    go_on("skills")
    press(page, "#buy-melee-light")
    go_on("talents")
    press(page, "#cell-gladiator-r1c1", "#tab-2", "#cell-psion-r1c2")
    assert_accessible(page)
    page.keyboard.press("Space")  # the first option, Bind, has the focus
    press(page, "dialog button")
    expect(page.locator("#cell-psion-r1c2")).to_be_focused()
    go_on("psionics")
    press(page, "#cell-bind-r1c1")
    go_on("motivation")
    press(page, "#roll")
    go_on("wild-talent")
    press(page, "#pick-psionic-charge")
    go_on("gear")
    press(page, "#buy-carrikal", "#q", key="Enter")
    page.keyboard.type("chitin armour")
    expect(page.locator(".ware").first).to_contain_text("Chitin Armour")
    press(page, "#buy-chitin-armour", "#tab-1", "#attachments-carrikal summary")
    press(page, "#fit-carrikal-serrated-edge")
    go_on("details")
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
    pages.append(f"{page.url}play/talents/?tree=*&goal=power:move:r2c1")
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        for url in [*pages, "/accounts/login/", "/nowhere/"]:
            page.goto(url)
            assert_accessible(page)


def test_the_advisor_finishes_a_draft_and_one_tap_undoes_it(page):
    page.goto("/")
    tap(page, "text=Build for Dark Sun", "#race-elf", "#finish-for-me")
    assert_accessible(page)
    tap(page, "dialog .finish", "#undo-bulk")
    expect(page.locator(".banner")).to_contain_text("Unnamed character")
