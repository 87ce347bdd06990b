"""A sheet with the network cut."""

import re
from unittest import mock

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpResponse
from playwright.sync_api import expect

from characters.models import Roll
from tests.browser.eyes import assert_accessible
from tests.browser.hands import UNHURRIED, as_visitor, settled, tap
from tests.characters.parties.conftest import Table
from tests.support.visitor import nonce

WOUND, STRAIN = "#meter-wounds button >> nth=-1", "#meter-strain button >> nth=-1"
POLL = re.compile(r"[?]seen=")
KEPT = """async (path) => {
    const copy = await caches.match(path);
    return copy ? copy.headers.get("Athas-Version") : null;
}"""


@pytest.fixture
def browser_context_args(browser_context_args):
    return browser_context_args | {"service_workers": "allow"}


def until(page, script, argument, wanted):
    """The site's policy forbids wait_for_function's eval, and it does not await a promise."""
    for _ in range(200):
        if wanted(found := page.evaluate(script, argument)):
            return found
        page.wait_for_timeout(50)
    pytest.fail(f"{argument} stayed {found!r}")


def kept(page, path):
    page.goto(path)
    until(page, KEPT, path, bool)
    return page


def forgotten(page, path):
    until(page, KEPT, path, lambda version: version is None)


def click(page, *selectors):
    """Not `tap`, which waits for a reply."""
    for selector in selectors:
        page.evaluate(UNHURRIED)
        page.click(selector)


def write(page, notes):
    page.click("#tab-story")
    page.fill("#notes", notes)


def cut_off(page):
    page.context.set_offline(True)
    page.reload()
    expect(page.locator("html[data-kept] #offline-state")).to_contain_text("Offline. Sheet as of")


def reconnect(page):
    page.context.set_offline(False)
    expect(page.locator("#offline-state")).to_be_hidden()
    settled(page)


def waiting(page, count):
    expect(page.locator("#offline-count")).to_have_text(f"{count} waiting")


@pytest.fixture
def sheet(page, live_server, owner):
    return kept(as_visitor(page, live_server, owner.copy("rikka")), owner.url)


def test_five_changes_made_offline_outlive_the_tab_and_merge_with_the_gms(
    page, live_server, owner, gm
):
    table, path = Table(gm, "darksun"), owner.copy("rikka").url
    table.join(owner)
    cut_off(kept(as_visitor(page, live_server, owner), path))
    page.fill("#hit-damage", "9")
    click(page, "#hit-wounds", STRAIN, "#conditions button >> nth=0")
    write(page, "Owes Pelu a waterskin.")
    click(
        page,
        "#tab-skills",
        "a[href='roll/?skill=cool']:visible",
        "#offline-more-boost",
        "#offline-roll",
    )
    expect(page.locator("#offline-result .face-boost")).to_have_count(1)
    assert_accessible(page)
    click(page, "#offline-close")
    waiting(page, 5)
    wounds = int(page.inner_text("#meter-wounds b"))
    click(page, "#open-buying")
    expect(page.locator("#notices")).to_have_text("Purchases wait for the network.×")
    assert_accessible(page)

    again = page.context.new_page()
    page.close()
    # Chromium may cut a new tab's network only after its first request, so the server is down too.
    with mock.patch.object(WSGIHandler, "get_response", lambda *_: HttpResponse(status=502)):
        again.goto(path)
        waiting(again, 5)
        again.wait_for_load_state("networkidle")
    expect(again.locator("#meter-wounds b")).to_have_text(str(wounds))
    owner.sheet().send("action=track&track=wounds&by=1")
    reconnect(again)
    play = owner.character.play
    assert (play["wounds"], play["strain"], len(play["conditions"])) == (wounds + 1, 1, 1)
    assert owner.character.details["notes"] == "Owes Pelu a waterskin."
    assert "Offline" in table.page(gm).text("#shared-rolls")
    assert again.evaluate("localStorage.length") == 0


def test_a_sheet_opens_offline_after_a_restart(
    browser_type, browser_type_launch_args, browser_context_args, live_server, owner, tmp_path
):
    def started(*flags):
        options = browser_type_launch_args | browser_context_args
        options["args"] = [*options["args"], *flags]
        return browser_type.launch_persistent_context(tmp_path, **options)

    path = owner.copy("corky", "iroas").url
    with started() as phone:
        kept(as_visitor(phone.new_page(), live_server, owner), path)
    with started("--host-resolver-rules=MAP * ~NOTFOUND") as phone:
        page = phone.new_page()
        page.goto("/characters/")
        expect(page.locator("h1")).to_have_text("You are offline")
        click(page, "#kept-sheets a", "#tab-skills", "#page .term:visible >> nth=0")
        expect(page.locator(":popover-open")).to_be_visible()
        page.keyboard.press("Escape")
        click(page, "#tab-play", "a[href^='roll/?weapon'] >> nth=0", "#offline-roll")
        expect(page.locator("#offline-result h3")).to_have_text(["To hit", "Damage"])
        waiting(page, 1)
    with started() as phone:
        page = as_visitor(phone.new_page(), live_server, owner)
        page.goto(path)
        reconnect(page)
    assert Roll.objects.get().offline


def test_a_change_whose_reply_was_lost_is_not_made_twice(sheet, owner):
    sheet.route(sheet.url, lambda route: route.fetch() and route.abort(), times=1)
    click(sheet, WOUND)
    waiting(sheet, 1)
    assert owner.character.play["wounds"] == 1
    sheet.reload()
    reconnect(sheet)
    expect(sheet.locator("#meter-wounds b")).to_have_text("1")
    expect(sheet.locator("#offline")).to_be_hidden()
    assert owner.character.play["wounds"] == 1


def test_two_devices_offline_at_once_both_count(sheet, new_context, live_server, owner):
    on_a_lan = as_visitor(new_context().new_page(), live_server, owner)
    on_a_lan.add_init_script("delete Navigator.prototype.serviceWorker")  # as with no HTTPS
    on_a_lan.goto(sheet.url)
    for page, note in ((sheet, "From the phone."), (on_a_lan, "From the tablet.")):
        page.context.set_offline(True)
        click(page, WOUND, WOUND)
        write(page, note)
        waiting(page, 3)
    reconnect(sheet)
    reconnect(on_a_lan)
    assert owner.character.play["wounds"] == 4
    notes = owner.character.details["notes"]
    assert "From the phone." in notes
    assert "From the tablet." in notes


def test_a_change_that_can_no_longer_apply_is_shown_until_it_is_dismissed(sheet, owner):
    cut_off(sheet)
    click(sheet, "a[href='roll/?attack=carrikal']", "#offline-roll", "#offline-close", WOUND)
    owner.sheet().send("action=sell&id=carrikal&answered=1", quantity=1, amount=0, coin="cp")
    reconnect(sheet)
    sheet.reload()
    expect(sheet.locator("#offline-refused")).to_contain_text("do not have that weapon")
    assert owner.character.play["wounds"] == 1
    sheet.click("#offline-refused button")
    expect(sheet.locator("#offline")).to_be_hidden()


def test_every_hit_counts_while_the_network_hangs(sheet, owner):
    held, signal = [], False
    sheet.route(sheet.url, lambda route: held.append(route), times=1)
    for damage in ("9", "10"):
        sheet.fill("#hit-damage", damage)
        click(sheet, "#hit-wounds")
    sheet.route(POLL, lambda route: route.continue_() if signal else route.abort())
    waiting(sheet, 2)
    sheet.fill("#hit-damage", "16")
    click(sheet, "#hit-wounds", *["#conditions button >> nth=0"] * 2, "#end-encounter")
    signal = True
    expect(sheet.locator("#offline-state")).to_have_text("Sending…")  # a poll has got through
    expect(sheet.locator("#offline-harm")).to_have_text("You are out of the fight.")
    held[0].continue_()
    settled(sheet)
    assert (owner.character.play["wounds"], owner.character.play["conditions"]) == (17, [])
    expect(sheet.locator("#offline-refused")).to_contain_text("asks a question")


def test_a_roll_that_is_open_as_the_signal_goes_is_made_once_on_the_device(sheet):
    tap(sheet, "a[href='roll/?attack=carrikal']")
    sheet.context.set_offline(True)
    expect(sheet.locator("#offline")).to_be_visible()
    click(sheet, "#overlay [value='action=roll']", "#offline-roll", "#offline-close")
    reconnect(sheet)
    assert [(each.title, each.offline) for each in Roll.objects.all()] == [("Carrikal", True)]


def test_an_expired_sign_in_asks_and_then_sends(sheet, owner):
    user = owner.character.owner.user
    user.set_password("a long enough phrase")  # which also ends the session
    user.save()
    cut_off(sheet)
    click(sheet, WOUND)
    sheet.context.set_offline(False)
    sheet.click("#offline-sign-in")
    sheet.fill("[name=login]", user.username)
    sheet.fill("[name=password]", "a long enough phrase")
    sheet.click("main form button")
    expect(sheet.locator("#meter-wounds:not([data-waiting]) b")).to_have_text("1")


def test_deletion_a_stopped_link_and_signing_out_clear_the_copies(sheet, owner, stranger):
    own = owner.url
    link = f"/shared/{stranger.copy('sefa').send('action=share').character.share_key}/"
    deleted = owner.copy("sefa").url
    kept(kept(sheet, link), deleted)
    stranger.send("action=unshare&answered=1")
    owner.client.post(f"{deleted}delete/", nonce())
    sheet.goto("/accounts/logout/")
    forgotten(sheet, link)
    forgotten(sheet, deleted)
    assert sheet.evaluate(KEPT, own)
    sheet.click("main form button")
    forgotten(sheet, own)


def test_a_new_version_of_the_site_replaces_the_copies(sheet, owner, monkeypatch):
    monkeypatch.setattr("characters.views.offline.site_version", lambda: "newer")
    sheet.goto("/")
    sheet.evaluate("async () => void await (await navigator.serviceWorker.ready).update()")
    until(sheet, KEPT, owner.url, lambda version: version == "newer")


def test_signing_out_asks_before_it_discards_what_waits(sheet, owner):
    sheet.route(sheet.url, lambda route: route.abort())
    write(sheet, "Owes Pelu a waterskin.")
    waiting(sheet, 1)
    sheet.goto("/accounts/logout/")
    expect(sheet.locator(".unsent")).to_contain_text("Owes Pelu a waterskin.")
    with sheet.expect_event("dialog") as asked:
        sheet.once("dialog", lambda dialog: dialog.dismiss())
        sheet.click("main form button")
    assert "not saved yet" in asked.value.message
    assert sheet.evaluate("localStorage.length") == 1
