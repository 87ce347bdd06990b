"""Quick taps, bad connections and typing."""

import re

import pytest
from django.test import Client
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.eyes import assert_accessible
from tests.browser.hands import as_visitor, figure, in_sheet, settled, tap, unfolded
from tests.support.visitor import Visitor


@pytest.fixture
def skills(page, live_server):
    """A guest's mul gladiator and thug, begun outside the browser, at the step for skills."""
    guest = Visitor(Client()).start().tap("race-mul", "pick-gladiator", "pick-thug")
    as_visitor(page, live_server, guest).goto(f"/characters/{guest.pk}/build/skills/?show=all")
    return page


def open_step(page, step):
    page.goto(f"{page.url.partition('/build/')[0]}/build/{step}")


def hold_replies(page):
    """Keep the first request waiting, as a slow network would. Returns what lets it go."""
    held = []
    page.route("**/build/**", lambda route: held.append(route), times=1)
    return lambda: held[0].continue_()


def test_quick_taps_all_count_and_a_link_waits_for_them(skills):
    release = hold_replies(skills)
    for selector in ("#buy-cool", "#buy-cool", "#buy-brawl", "#buy-riding", "#next"):
        skills.click(selector)
    release()
    skills.wait_for_url("**/talents/")
    expect(figure(skills, "xp")).to_have_text(str(90 - 10 - 15 - 5 - 10))


def test_a_refusal_among_quick_taps_stays_on_the_page(skills):
    release = hold_replies(skills)
    for selector in ("#buy-cool", "#buy-cool", "#buy-cool", "#buy-brawl"):
        skills.click(selector)
    release()
    expect(figure(skills, "xp")).to_have_text("60")
    expect(skills.locator("#notices")).to_contain_text("Cool cannot pass rank 2")


def test_a_lost_connection_is_shown_and_its_taps_are_sent_later(skills):
    skills.context.set_offline(True)
    skills.click("#buy-cool")
    expect(skills.locator("#notices")).to_contain_text("No connection")
    skills.click("#buy-brawl")
    skills.context.set_offline(False)
    expect(figure(skills, "xp")).to_have_text("75")
    expect(skills.locator("#notices")).not_to_contain_text("No connection")


def test_a_tap_whose_reply_was_lost_is_not_bought_twice(skills):
    skills.route("**/build/**", lambda route: route.fetch() and route.abort(), times=1)
    skills.click("#buy-cool")
    skills.click("text=Try again")
    expect(skills.locator("#notices")).to_contain_text("already saved")
    expect(figure(skills, "xp")).to_have_text("80")


def test_an_expired_login_is_shown(skills):
    skills.context.clear_cookies(name="athas_session")
    skills.click("#buy-cool")
    expect(skills.locator("#notices")).to_contain_text("sign-in has expired")
    expect(figure(skills, "xp")).to_have_text("90")


def test_back_shows_the_character_as_it_now_is(skills):
    tap(skills, "#next", *in_sheet("cell-gladiator-r1c1"))
    skills.go_back()
    expect(skills.locator("h1")).to_contain_text("Skills")
    expect(figure(skills, "xp")).to_have_text("85")


def test_a_reply_never_disturbs_typing(skills):
    open_step(skills, "details/")
    release = hold_replies(skills)
    skills.fill("#name", "Rikka ")
    skills.fill("#notes", "One")
    skills.fill("#background", "Half a sent")
    release()
    settled(skills)
    skills.keyboard.type("ence.")
    skills.click("#next")
    skills.wait_for_url("**/review/")
    character = Character.objects.get()
    assert character.name == "Rikka"
    assert character.details == {"notes": "One", "background": "Half a sentence."}


def test_a_double_click_buys_a_talent_and_does_not_undo_it(skills):
    skills.set_viewport_size({"width": 1280, "height": 800})  # the button shows in the cell
    tap(skills, "#next")
    skills.dblclick("#cell-gladiator-r1c1", delay=150)
    settled(skills)
    expect(figure(skills, "xp")).to_have_text("85")
    assert_accessible(skills)


def test_a_double_tap_in_a_talents_sheet_buys_it_and_does_nothing_to_what_lay_beneath(skills):
    opener, buy = in_sheet("cell-gladiator-r1c1")
    tap(skills, "#next", opener)
    skills.dblclick(buy, delay=150, position={"x": 270, "y": 28})  # over Next
    settled(skills)
    expect(figure(skills, "xp")).to_have_text("85")
    settled(skills)
    assert skills.url.endswith("/talents/")
    expect(skills.locator(":popover-open")).to_have_count(0)


def test_on_a_phone_a_cell_opens_a_sheet_at_the_bottom_which_buys_and_closes(skills):
    tap(skills, "#next")
    cell = skills.locator("#tree-gladiator-r1c1")
    sheet, buy = cell.locator("> [popover]"), skills.locator("#cell-gladiator-r1c1")
    expect(cell.locator("> .gist")).to_be_visible()
    expect(buy).to_be_hidden()
    cell.click()
    box = sheet.bounding_box()
    assert (box["x"], box["width"], round(box["y"] + box["height"])) == (0, 360, 740)
    expect(buy).to_be_in_viewport(ratio=1)
    assert_accessible(skills)
    tap(skills, "#cell-gladiator-r1c1")
    expect(figure(skills, "xp")).to_have_text("85")
    expect(sheet).to_be_hidden()
    expect(cell).to_contain_class("owned")


def test_the_address_and_back_follow_a_choice_that_opens_the_next_step(skills):
    open_step(skills, "motivation/")
    skills.fill("#text", "For the crowd.")
    tap(skills, unfolded(skills, "#pick-fame"))
    skills.wait_for_url("**/build/wild-talent/")
    expect(skills).to_have_title(re.compile("^Wild talent · "))
    expect(skills.locator("h1")).to_be_in_viewport()
    expect(skills.locator("#text")).to_have_value("")  # both steps have a field of this name
    skills.go_back()
    skills.wait_for_url("**/build/motivation/")
    expect(skills.locator("#yours-heading")).to_have_text("Fame")
    expect(skills.locator("#text")).to_have_value("For the crowd.")
    settled(skills)  # Back reloads the page, and its script answers Forward
    skills.go_forward()
    expect(skills.locator("h1")).to_contain_text("Wild talent")


def test_back_returns_to_the_tab_before(skills):
    tap(skills, "#next", "#tab-2")
    skills.go_back()
    expect(skills.locator("#tree-gladiator")).to_be_visible()


def test_a_written_wild_talent_is_saved_or_asked_for_before_moving_on(skills):
    open_step(skills, "wild-talent/")
    skills.click("text=Write your own >> nth=-1")
    skills.fill("#title", "Dowsing")
    skills.click("#next")
    expect(skills.locator("#text")).to_be_focused()
    skills.keyboard.type("You smell water.")
    skills.click("#next")
    skills.wait_for_url("**/review/")
    assert Character.objects.get().ledger[-1]["text"] == "You smell water."


def test_a_refused_quantity_goes_back_to_what_is_owned(skills):
    open_step(skills, "gear/?shelf=weapons")
    tap(skills, "#buy-knife", "#tab-2")
    skills.fill("#quantity-knife", "999")
    expect(skills.locator("#notices")).to_contain_text("998 more would cost")
    expect(skills.locator("#quantity-knife")).to_have_value("1")


def test_the_wizard_works_without_javascript(new_context):
    page = new_context(java_script_enabled=False).new_page()
    page.goto("/")
    for selector in ("text=Build for Dark Sun", "#race-mul", "#pick-gladiator", "#pick-thug"):
        page.click(selector)
    page.wait_for_url("**/characteristics/")
    page.click("text=Talents >> nth=0")
    for selector in in_sheet(*(f"cell-gladiator-{cell}" for cell in ("r1c2", "r2c2", "r1c2"))):
        page.click(selector)
    expect(figure(page, "xp")).to_have_text("75")
    page.click("text=Undo them together")
    expect(figure(page, "xp")).to_have_text("90")


def test_a_tall_dialog_opens_at_its_top(skills):
    skills.set_viewport_size({"width": 360, "height": 400})
    tap(skills, "#finish-for-me")
    expect(skills.locator("dialog h2")).to_be_in_viewport()


def test_a_sheet_outside_a_party_follows_a_second_device(skills):
    other = skills.context.new_page()
    other.goto(skills.url)
    tap(other, "#buy-cool")
    skills.bring_to_front()
    expect(figure(skills, "xp")).to_have_text("80")


def test_half_a_die_is_named_at_once_and_the_pool_goes_on_when_it_is_put_right(page):
    page.goto("/dice/darksun/?add-ability=2")
    page.fill("#set-add-boost", "1.5")
    expect(page.locator("#obstacle")).to_have_text("Boost: Enter a whole number.")
    page.fill("#set-add-boost", "1")
    expect(page.locator("#hand .dice")).to_have_accessible_name("2 ability, 1 boost, 2 difficulty")


def test_back_from_a_search_result_keeps_the_search(page):
    page.goto("/compendium/")
    page.fill("#q", "quick sand")
    page.click("text=Attack: Quicksand")
    expect(page.locator("#quicksand")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#q")).to_have_value("quick sand")
    expect(page.locator(".hits h3").first).to_contain_text("Quicksand")


def closed_with_taps_waiting(page, *selectors):
    """As a phone does it, with no beforeunload. Gives a new tab."""
    page.context.set_offline(True)
    for selector in selectors:
        page.click(selector)
        expect(page.locator("#notices")).to_contain_text("No connection")
    context = page.context
    page.close()
    context.set_offline(False)
    return context.new_page()


def test_taps_that_wait_when_a_page_is_closed_are_sent_when_it_next_opens(skills):
    url = skills.url
    later = closed_with_taps_waiting(skills, "#buy-cool", "#buy-cool", "#buy-brawl")
    later.goto(url)
    expect(figure(later, "xp")).to_have_text(str(90 - 10 - 15 - 5))
    settled(later)
    assert later.evaluate("localStorage.length") == 0


def test_another_page_tells_of_taps_that_wait(skills):
    url = skills.url
    later = closed_with_taps_waiting(skills, "#buy-cool")
    later.goto(url.replace("skills", "gear"))
    expect(later.locator("#notices")).to_contain_text("Your last taps on “Buy ranks")
    later.click("text=Send them")
    expect(figure(later, "xp")).to_have_text("80")


def test_a_button_takes_focus_where_a_tap_alone_would_not_give_it(skills):
    skills.evaluate("addEventListener('mousedown', (event) => event.preventDefault())")  # as Safari
    skills.click("#buy-cool")
    expect(skills.locator("#buy-cool")).to_be_focused()


def test_a_browser_without_popovers_is_given_them(skills):
    assert not skills.locator("script[src*=polyfill]").count()
    skills.add_init_script("delete HTMLElement.prototype.popover")
    skills.reload()
    skills.wait_for_function("() => 'popover' in HTMLElement.prototype")
    skills.click("#figure-xp")
    expect(skills.locator("#why-xp")).to_have_class(":popover-open")
