"""Each plain form, sent twice from one page by a browser that keeps only the second answer."""

from copy import deepcopy

import pytest
from django.contrib.auth import get_user_model
from django.test import Client

from characters.models import Character, Player
from characters.parties import writes
from rules.darksun.models import Race
from rules.models import Edit, Release
from tests.support.editor import filled
from tests.support.threads import together
from tests.support.visitor import Visitor

pytestmark = pytest.mark.every_database

PASSWORD = "seven salt flats"
NEW_PASSWORD = "nine silt seas"


@pytest.fixture
def browser(db):
    return Visitor(Client(enforce_csrf_checks=True))


def taps(visitor, url, selector, **fields):
    """Two posts of a form, each from the cookies that the browser had before either."""
    form = visitor.visit(url).page.select_one(selector)
    data, cookies = filled(visitor.page, form) | fields, deepcopy(visitor.client.cookies)

    def tap():
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(cookies)
        return client, client.post(form.get("action") or url, data)

    return tap, tap


def twice(visitor, *form, **fields):
    (_, first), (visitor.client, second) = (tap() for tap in taps(visitor, *form, **fields))
    assert (second.status_code, second.url) == (302, first.url)
    return visitor.visit(second.url)


def sign_up(visitor, name="neeva"):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return twice(visitor, "/accounts/signup/", "main form", **fields)


@pytest.fixture
def rikka(browser):
    form = browser.visit("/samples/darksun/rikka/").page.select_one("form[action='copy/']")
    return browser.arrive(browser.client.post(f"{browser.url}copy/", filled(browser.page, form)))


def test_a_first_character_makes_one_guest(browser):
    twice(browser, "/characters/", "form[action='/new/darksun/']")
    assert browser.response.status_code == 200
    assert (Player.objects.count(), Character.objects.count()) == (1, 1)


def test_signing_up_leaves_the_guest_signed_in_with_their_characters(rikka):
    assert "Rikka" in sign_up(rikka).text("main")
    assert rikka.response.wsgi_request.user.username == "neeva"


def test_signing_up_twice_at_the_same_moment_does_the_same(transactional_db):
    browser = Visitor(Client(enforce_csrf_checks=True))
    twice(browser, "/characters/", "form[action='/new/darksun/']")
    fields = {"username": "neeva", "password1": PASSWORD, "password2": PASSWORD}
    for client, _ in together(*taps(browser, "/accounts/signup/", "main form", **fields)):
        assert "Unnamed character" in Visitor(client).visit("/characters/").text("main")


def test_two_people_who_take_one_name_at_the_same_moment_get_no_error(transactional_db):
    fields = {"username": "neeva", "password1": PASSWORD, "password2": PASSWORD}
    posts = (taps(Visitor(Client()), "/accounts/signup/", "main form", **fields)[0] for _ in "ab")
    assert sorted(reply.status_code for _, reply in together(*posts)) == [200, 302]


def test_a_new_guest_who_joins_is_one_member_and_is_let_in(browser, django_user_model):
    gm = Player.objects.create(user=django_user_model.objects.create_user("gm"))
    party = writes.found(gm, "darksun", "The Free", "key")
    twice(browser, f"/join/{party.invite}/", "#join", nickname="Sam", character="new")
    assert ("The Free" in browser.text("h1"), party.memberships.count()) == (True, 2)


def test_changing_a_password_leaves_you_signed_in(rikka):
    fields = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    twice(sign_up(rikka), "/accounts/password/", "main form", old_password=PASSWORD, **fields)
    assert "Your password is changed" in rikka.notice


def test_deleting_an_account_says_that_it_is_done(rikka):
    twice(sign_up(rikka), "/accounts/delete/", "main form", password=PASSWORD)
    assert "are deleted" in rikka.notice


def test_deleting_a_character_still_offers_its_undo(rikka):
    assert twice(rikka, "/characters/", "form[action$='/delete/']").notice == "Deleted Rikka. Undo"


def test_another_browser_that_sends_the_same_form_is_not_signed_in(rikka):
    form = rikka.visit("/accounts/signup/").page.select_one("main form")
    data = filled(rikka.page, form) | {"username": "neeva"}
    data |= {"password1": PASSWORD, "password2": PASSWORD}
    assert [rikka.client.post("/accounts/signup/", data).status_code for _ in "ab"] == [302, 302]
    other = Visitor(Client(enforce_csrf_checks=True)).visit("/accounts/signup/")
    assert other.client.post("/accounts/signup/", data).status_code == 403


def test_an_editors_save_and_publish_each_happen_once(browser):
    browser.client.force_login(get_user_model().objects.create_superuser("root"))
    url = f"/admin/darksun/race/{Race.objects.get(slug='mul').pk}/change/"
    releases = Release.objects.count()
    twice(browser, url, "#content-main form", xp="95")
    twice(browser, "/admin/catalog/darksun/publish/", "#publish")
    assert (Edit.objects.count(), Release.objects.count()) == (1, releases + 1)
