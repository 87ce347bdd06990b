"""Forged, repeated, stale and simultaneous requests."""

from urllib.parse import parse_qsl, urlencode

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from characters.games import GAME_PAGES
from tests.support.visitor import nonce

pytestmark = pytest.mark.every_database


def forged(act, **changes):
    return urlencode(dict(parse_qsl(act)) | changes)


def test_every_write_appends_an_event(mul):
    mul.step("skills", "?show=all").tap("buy-cool")
    character = mul.character
    event = character.events.latest("pk")
    assert event.summary == "Bought Cool 1 for 10 XP. 80 XP left."
    assert (event.player, event.revision) == (character.owner, character.revision)
    assert (event.changes["added"], event.changes["removed"]) == ([character.ledger[-1]], [])


@pytest.mark.parametrize(("step", "button"), [("skills", "buy-charm"), ("wild-talent", "roll")])
def test_a_repeated_request_does_nothing_and_says_so(mul, step, button):
    act = mul.step(step).act(button)
    ledger = mul.send(act, nonce="once").character.ledger
    assert "already saved" in mul.send(act, nonce="once").notice
    assert mul.response.status_code == 409
    assert mul.character.ledger == ledger


def test_a_stale_tab_cannot_buy_something_else(mul):
    act = mul.step("skills", "?show=all").act("buy-cool")
    mul.send(act).send(act)
    assert "Cool 1 for 10 XP is no longer on offer. It is now Cool 2 for 15 XP." in mul.notice
    assert mul.figure("xp") == "80"


def test_an_unrelated_change_does_not_void_a_tap(mul):
    act = mul.step("skills", "?show=all").act("buy-cool")
    assert mul.tap("buy-charm").send(act).figure("xp") == "75"


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"price": 0}, "no longer on offer"),
        ({"price": "free"}, "Price: Enter a whole number."),
        ({"shown": "Cool 5"}, "no longer on offer"),
        ({"skill": "flying"}, "There is no skill 'flying'."),
        ({"skill": "a\x00"}, "Null characters"),
        ({"action": "windfall"}, "names no action"),
        ({"padding": "x" * 5000}, "longer than any"),
    ],
)
def test_a_forged_purchase_changes_nothing_and_says_why(mul, changes, why):
    before = mul.character.ledger
    mul.send(forged(mul.step("skills", "?show=all").act("buy-cool"), **changes))
    assert why in mul.notice
    assert mul.response.status_code in (400, 409)
    assert mul.character.ledger == before


def test_a_forged_paid_price_is_ignored(mul):
    act = mul.step("skills", "?show=all").act("buy-cool")
    assert mul.send(forged(act, paid=0)).figure("xp") == "80"


def test_a_request_without_its_key_or_token_changes_nothing(mul):
    act = mul.step("skills", "?show=all").act("buy-cool")
    assert "no one-use key" in mul.send(act, nonce="").notice
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = mul.client.cookies
    response = strict.post(mul.url, nonce() | {"act": act})
    assert response.status_code == 403
    assert b"Nothing was changed" in response.content
    assert mul.step("skills").figure("xp") == "90"


WORDS = [
    "",
    "0",
    "1",
    "-1",
    "9" * 30,
    "mul",
    "thug",
    "brawl",
    "r1c1",
    "knife",
    "aspida",
    "male",
    "warlords-mark",
    "dagger",
    "career",
    "\x00",
    "火",
]


@pytest.mark.parametrize("game", GAME_PAGES)
@pytest.mark.parametrize("opened", [False, True])
def test_no_forged_action_is_a_server_error(owner, game, opened):
    from characters.files import samples

    owner.start(game)
    if opened:
        character, sample = owner.character, next(iter(samples.of_game(game).values()))
        character.ledger = [raw for raw in sample.ledger if raw["do"] != "finish"]
        character.save()

    @given(st.sampled_from(sorted(GAME_PAGES[game].actions.items())), st.data())
    def forge(action, data):
        name, form = action
        fields = {field: data.draw(st.sampled_from(WORDS)) for field in form.base_fields}
        assert owner.send(urlencode({"action": name, **fields})).response.status_code in (
            200,
            400,
            409,
        )

    forge()


def test_plain_forms_work_without_javascript(mul):
    act = mul.step("skills", "?show=all").act("buy-cool")
    response = mul.client.post(mul.url, nonce() | {"act": act})
    assert (response.status_code, response.url) == (302, mul.url)
    assert "Bought Cool 1" in mul.visit(mul.url).notice
    refused = mul.client.post(mul.url, nonce() | {"act": mul.act("buy-brawl")})
    assert refused.status_code == 409
    assert b"<html" in refused.content
    assert b"cannot pass rank 2" in refused.content


def test_a_purchase_takes_the_same_queries_however_long_the_ledger(mul, django_assert_num_queries):
    mul.step("characteristics").submit("award", xp=1000).step("skills", "?show=all")
    for slug in ("cool", "alchemy", "riding", "stealth", "nature", "arcana", "primal", "ranged"):
        # Session, user, the character, its update and its event, inside one savepoint.
        with django_assert_num_queries(7):
            mul.tap(f"buy-{slug}")
