import json

import pytest

from tests.support.visitor import Visitor


@pytest.fixture
def tabs(owner):
    """One character's details, open on two devices."""
    url = f"/characters/{owner.copy('rikka').pk}/details/"
    return owner.visit(url), Visitor(owner.client).visit(url)


@pytest.mark.parametrize(
    "name",
    ["Żółć", "Κόρκυ", "Рикка", "火の鳥", "ريكا", "🔥", '<script>alert("x")</script>', "{{ 1 }}"],
)
def test_a_name_in_any_script_stays_text_everywhere(tabs, name):
    owner, _ = tabs
    owner.submit("details", name=name, notes=name)
    assert owner.sheet().text("h1") == owner.text("#notes") == name
    assert owner.visit("/characters/").text(".person h2") == name
    download = owner.client.get(f"/characters/{owner.pk}/file/")
    assert json.loads(download.getvalue())["name"] == name
    assert download["Content-Disposition"].isascii()


def test_a_stale_tab_saves_only_the_field_that_it_edited(tabs):
    first, second = tabs
    first.submit("details", name="Rikka the Free")
    second.submit("details", age="28")
    assert (first.character.name, first.character.details["age"]) == ("Rikka the Free", "28")


def test_a_clash_in_a_long_text_keeps_both(tabs):
    first, second = tabs
    first.submit("details", notes="From the laptop")
    assert "both texts are kept" in second.submit("details", notes="From the phone").notice
    assert (
        first.character.details["notes"]
        == "From the phone\n\n[From another device]\nFrom the laptop"
    )


def test_a_clash_in_a_name_says_what_it_replaced(tabs):
    first, second = tabs
    first.submit("details", name="One")
    assert "is now “Two”, in place of “One”" in second.submit("details", name="Two").notice


def test_text_past_its_limit_is_refused_whole_and_shown_again(tabs):
    owner, _ = tabs
    owner.submit("details", name="x" * 81, notes="Kept on the page")
    assert "Name: Ensure this value has at most 80 characters" in owner.notice
    assert (owner.character.name, owner.text("#notes")) == ("Rikka", "Kept on the page")


def test_a_line_break_counts_once_and_never_enters_a_name(tabs):
    owner, _ = tabs
    owner.submit("details", name="A\r\nB", appearance="a\r\n" * 1000)
    assert (owner.character.name, len(owner.character.details["appearance"])) == ("A B", 1999)


def test_notes_on_the_sheet_keep_both_texts_after_a_clash(tabs):
    laptop, phone = (each.visit(each.url.removesuffix("details/")) for each in tabs)
    laptop.submit("notes-form", notes="Owe Tenpug 5 cp")
    phone.submit("notes-form", notes="The templar lied")
    assert phone.text("#notes") == "The templar lied [From another device] Owe Tenpug 5 cp"


def test_typing_on_after_a_clash_repeats_nothing(tabs):
    phone, laptop = tabs
    phone.submit("details", notes="phone")
    laptop.submit("details", notes="laptop")
    phone.submit("details", notes="phone, more")
    assert phone.text("#notes") == "phone, more [From another device] laptop"


def test_a_name_of_spaces_leaves_the_name_and_saves_the_rest(tabs):
    page = tabs[0].submit("details", name=" \u3000 ", age="30")
    assert "still Rikka" in page.notice
    page.client.post(f"/characters/{page.pk}/rename/", {"name": "  ", "nonce": "1"})
    assert (page.character.name, page.character.details["age"]) == ("Rikka", "30")


def test_a_suggested_name_replaces_a_typed_one_without_a_warning(mul):
    suggestion = mul.step("details").act("name-0")
    assert mul.submit("details", name="Typed").send(suggestion).notice == "Saved."
    assert mul.character.name != "Typed"


def test_a_sheet_outside_a_party_notices_another_devices_change(rikka):
    address = rikka.page.find(id="page")["data-live"]
    assert rikka.client.get(address).status_code == 204
    Visitor(rikka.client).visit(rikka.url).tap("more-wounds")
    assert rikka.client.get(address).status_code == 200
    assert (
        rikka.client.get(rikka.tap("more-strain").page.find(id="page")["data-live"]).status_code
        == 204
    )


def test_a_wild_talent_written_on_two_devices_keeps_both_texts(mul):
    other = Visitor(mul.client).visit(mul.step("wild-talent").url)
    mul.submit("write", title="Dowsing", text="Finds water")
    assert "both texts are kept" in other.submit("write", title="Dowsing", text="Finds salt").notice
    assert all(words in other.text("#yours") for words in ("Finds water", "Finds salt"))
