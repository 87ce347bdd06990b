"""A GM and two players, each in a browser of their own."""

import re
from io import StringIO

from django.core.management import call_command
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.eyes import assert_accessible
from tests.browser.hands import choose, figure, tap


def sign_up(page, name, then):
    page.goto(f"/accounts/signup/?next={then}")
    page.fill("[name=username]", name)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "a long enough phrase")
    page.click("main form button")


def build_a_life(page):
    life = {"aspida": None, "male": "strength", "huge": None, "youth": None}
    life |= {"street-rat": "intimidate", "coast": None, "infantry": "edged-weapons"}
    for option, pick in life.items():
        choose(page, option, pick)
    tap(page, "#pick-charisma", "#roll", "#next")
    page.fill("#name", "Nikos")
    page.click("#finish")


def test_invite_build_request_changes_approve_and_award(page, new_context):
    gm, builder, bringer = page, new_context().new_page(), new_context().new_page()
    sign_up(gm, "gm", "/parties/")
    gm.fill("[name=name]", "The Argonauts")
    gm.check("[value=iroas]")
    gm.click("#start-party")
    invite = gm.input_value("#invite")

    builder.goto(invite)
    builder.fill("[name=nickname]", "Ana")
    builder.click("#join-party")
    builder.click("#drafts a")
    build_a_life(builder)
    builder.click("#submit-review")
    bringer.goto("/samples/iroas/corky/")
    bringer.click("text=Copy to my characters")
    bringer.goto(invite)
    bringer.fill("[name=nickname]", "Ben")
    bringer.check("text=Corky")
    bringer.click("#join-party")
    expect(gm.locator(".member h3")).to_have_text(["Nikos", "Corky"])

    builder.click(".member h3 a")
    gm.click("#waiting a")
    gm.fill("#comment", "Take a weapon")
    tap(gm, "#request-changes")
    assert_accessible(gm)
    expect(builder.locator("#party-banner")).to_contain_text("Take a weapon")
    builder.click("#submit-review")
    builder.click(".member h3 a")
    gm.reload()
    tap(gm, "#approve")
    gm.click("text=The Argonauts")

    # Everyone is typing while the others' changes arrive.
    gm.select_option("#id_grant", "trait wits")
    gm.fill("#award-note", "They solved the riddle")
    bringer.click(".member h3 a")
    tap(bringer, "#more-lethal")
    expect(gm.locator(".member").last).to_contain_text("1 of 16")
    expect(gm.locator("#award-note")).to_be_focused()
    builder.fill("#hit-damage", "12")
    tap(gm, "#give-award")
    expect(gm.locator("#awarding .latest")).to_contain_text(
        "Wits +1, to Nikos and Corky They solved the riddle"
    )
    expect(figure(builder, "wits")).to_have_text("3")
    expect(builder.locator("#party-banner")).to_contain_text("Approved")
    expect(builder.locator("#hit-damage")).to_be_focused()
    expect(builder.locator("#hit-damage")).to_have_value("12")
    assert_accessible(gm)
    assert len(re.findall(rb"/Type /Page\b", gm.pdf())) == 1


def test_a_bar_set_in_another_tab_is_ticked_here_and_survives_a_save(page):
    sign_up(page, "gm", "/parties/")
    page.fill("[name=name]", "The Free")
    page.check("[value=darksun]")
    page.click("#start-party")
    page.click("text=Members and rules")
    page.click("#bar-1 summary")
    page.check("[value='race:mul']")
    other = page.context.new_page()
    other.goto(page.url)
    other.click("#bar-1 summary")
    other.check("[value='race:elf']")
    tap(other, "#save-rules")
    page.bring_to_front()
    expect(page.locator("[value='race:elf']")).to_be_checked()
    tap(page, "#save-rules")
    expect(page.locator("#house-summary")).to_have_text("Barred: Elf and Mul.")


def test_the_longest_names_leave_the_print_on_one_page_with_every_column(page):
    call_command("demo", stdout=(out := StringIO()))
    Character.objects.update(name="W" * 78)
    page.goto("/accounts/login/?next=/parties/")
    page.fill("[name=login]", "demo")
    page.fill("[name=password]", out.getvalue().split("password ")[1].split()[0])
    page.click("main form button")
    page.click(".person a")
    page.set_viewport_size({"width": 740, "height": 1000})
    page.emulate_media(media="print")
    assert page.locator("#matrix").evaluate("e => e.scrollWidth <= e.clientWidth")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1
