"""Awards, gifts, Destiny Points, rolls, and the party's page itself."""

import csv
from io import StringIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.documents import pdf_text
from tests.support.ledgers import do
from tests.support.visitor import Visitor, nonce


def undo_award(table):
    return table.page(table.gm).try_tap(table.gm.page.select_one("#awarding .undo")["id"])


def give(table, giver, receiver, key, quantity=1):
    return (
        table.page(giver)
        .tap(f"give-{receiver.pk}")
        .answer(gift=f"{giver.pk} {key}", quantity=quantity)
    )


def test_one_action_awards_all_with_a_reason_and_one_undoes_it(table, owner, fellow):
    table.award(owner, fellow, xp=15, amount=2, coin="sp", note="Session 1")
    assert "XP left 15 Money 396 cp" in table.card(owner, fellow)
    assert "15 XP awarded Session 1 gm" in owner.play("log").text("#log li:nth-child(2)")
    undo_award(table)
    assert "XP left 0 Money 376 cp" in table.card(owner, fellow)


def test_an_award_that_is_spent_is_taken_back_from_no_one(table, owner, fellow):
    table.award(owner, fellow, xp=15, coin="cp")
    fellow.play("skills").tap("buy-cool")
    assert "Portek: It has gone on Cool 1 (5 XP)" in undo_award(table).notice
    assert owner.sheet().figure("xp") == "15"


def test_undoing_an_award_says_who_has_left_with_theirs(table, owner, fellow):
    table.award(owner, fellow, xp=15, coin="cp")
    table.page(table.gm, "members/").tap(f"withdraw-{owner.pk}").answer()
    said = "Undid 15 XP awarded for Portek. Rikka left the party, and keeps it."
    said += " You can undo it for any who come back."
    assert (undo_award(table).notice, owner.sheet().figure("xp")) == (said, "15")


def test_an_award_that_was_given_away_is_undone_once_it_is_handed_back(table, owner, fellow):
    table.award(owner, amount=1000, coin="cp")
    give(table, owner, fellow, "coin cp", 1100)
    assert "To Portek), and must be handed back first" in undo_award(table).notice
    give(table, fellow, owner, "coin cp", 1100)
    assert "Undid" in undo_award(table).notice
    assert (owner.sheet().figure("money"), fellow.sheet().figure("money")) == ("163 cp", "376 cp")


def test_an_award_is_given_once_and_does_not_void_a_players_tap(table, owner):
    owner.play("shop")
    post = {"act": "action=award", "xp": 5, "coin": "cp", "to": owner.pk} | nonce()
    for _ in range(2):
        table.gm.client.post(table.url, post)
    assert owner.tap("buy-club").figure("xp") == "5"


@pytest.mark.parametrize(
    ("fields", "why"), [({}, "some XP, some money"), ({"xp": 1001}, "XP each: Ensure")]
)
def test_a_bad_award_says_why(table, owner, fields, why):
    assert why in table.award(owner, coin="cp", **fields).notice


def test_an_iroas_grant_reaches_all_or_none(iroas, owner, fellow):
    assert (
        "Corky: Strength would be 9"
        in iroas.award(fellow, owner, grant="trait strength", amount=5).notice
    )
    iroas.award(owner, fellow, grant="ravdos skyship", amount=1, note="Salvage")
    assert (fellow.sheet().figure("strength"), "Skyship" in fellow.text()) == ("1", True)


def test_an_iroas_grant_of_gear_refuses_a_number(iroas, owner):
    before = owner.character.ledger
    assert "one at a time" in iroas.award(owner, grant="item writing-case", amount=3).notice
    assert owner.character.ledger == before


def test_money_and_items_are_handed_over_as_they_are(table, owner, fellow):
    owner.holds(do("damage", id="carrikal", damage="minor"))
    give(table, owner, fellow, "item carrikal")
    give(table, owner, fellow, "coin cp", 63)
    assert "Carrikal + Serrated Edge Minor damage" in fellow.sheet().text(".belongings")
    assert (owner.sheet().figure("money"), fellow.figure("money")) == ("100 cp", "439 cp")
    assert "Carrikal" not in owner.text(".belongings")
    assert "Carrikal From Rikka" in fellow.play("log").text("#log")


def test_a_gift_cannot_be_undone_from_one_side(table, owner, fellow):
    give(table, owner, fellow, "item shield")
    ledger = owner.character.ledger
    for raw in (ledger[-1], next(each for each in ledger if each.get("item") == "shield")):
        assert "can only be handed back" in owner.play("log").try_tap(f"undo-{raw['uid']}").notice


def reopen(visitor):
    return visitor.play("log").tap("reopen").answer()


@pytest.mark.parametrize(
    ("given", "key", "slug"),
    [("shield", "item", "shield"), ("carrikal", "attachment", "serrated-edge")],
)
def test_reopening_does_not_refund_what_was_given_away(table, owner, fellow, given, key, slug):
    give(table, owner, fellow, f"item {given}")
    ledger = owner.character.ledger
    uid = next(each["uid"] for each in ledger if each.get(key) == slug)
    assert "a hand-over depends on it" in owner.play("log").try_tap(f"undo-{uid}").notice
    reopen(owner).step("gear").send(f"action=undo&uid={uid}")
    assert "a hand-over depends on it: Parted with" in owner.notice
    owner.step("review").tap("finish")
    assert owner.character.ledger == ledger


def test_reopening_does_not_spend_money_that_was_given_away(table, owner, fellow):
    give(table, owner, fellow, "coin cp", 163)
    ledger = owner.character.ledger
    reopen(owner).step("gear", "?shelf=weapons").tap("buy-club")
    asked = owner.step("review").tap("finish").question
    assert ("cannot be finished" in asked, "163 cp spent (To Portek)" in asked) == (True, True)
    owner.answer()
    assert owner.character.ledger == ledger


def test_creation_can_be_put_back_although_what_it_had_is_now_barred(table, owner, fellow):
    give(table, owner, fellow, "coin cp", 163)
    ledger = owner.character.ledger
    uid = next(each["uid"] for each in ledger if each.get("item") == "waterskin")
    assert "Undid" in reopen(owner).step("gear").send(f"action=undo&uid={uid}").notice
    table.house(starting_money=480, barred=["item:waterskin"])
    owner.step("review").tap("finish").answer()
    assert owner.character.ledger == ledger


def test_a_gift_that_cannot_be_made_moves_nothing(table, owner, fellow):
    assert "when you have 163 cp" in give(table, owner, fellow, "coin cp", 164).question
    fellow.holds(do("restock", id="waterskin", quantity=998, paid=0))
    assert "A stack holds" in give(table, owner, fellow, "item waterskin").question
    assert owner.character.ledger[-1]["do"] == "finish"


def test_iroas_players_hand_over_ravdoi_and_gear(iroas, owner, fellow):
    give(iroas, owner, fellow, "1 Bronze Sword")
    give(iroas, owner, fellow, "0 Eternal Torch")
    for name in ("Bronze Sword", "Eternal Torch"):
        assert [name in each.sheet().text(".sheet-tabs") for each in (fellow, owner)] == [
            True,
            False,
        ]


def test_a_destiny_point_that_is_spent_passes_to_the_other_side(table, owner, gm):
    table.page(gm).tap("more-players")
    assert "The players have 0, and the GM 1." in table.page(owner).tap("spend-players").notice
    assert "no Destiny Point" in owner.try_tap("spend-players").notice
    assert "Only a GM" in owner.send("action=spend-destiny&side=gm").notice
    assert "the players have 0, and the GM 1." in owner.sheet().text("#party-banner")


def test_the_log_shares_rolls_but_keeps_secret_ones_to_gms(table, owner, fellow, gm):
    owner.dice("skill=brawl").tap("roll")
    table.page(gm, "roll/?foe=inix&attack=1").tap("roll")
    table.page(gm, f"characters/{owner.pk}/roll/?skill=perception").tap("roll-secret")
    logs = [[e.text for e in table.page(v).page.select("#shared-rolls bdi")] for v in (fellow, gm)]
    assert logs[0] == ["GM", "Inix: Trample", "Rikka", "Brawl"]
    assert logs[1] == ["GM", "Rikka: Perception", *logs[0]]


def test_the_matrix_marks_the_best_and_what_nobody_covers(table, owner):
    rows = {row.th.text: row for row in table.page(owner).page.select("#matrix tbody tr")}
    assert [cell.text for cell in rows["Brawl"].select("td")] == ["80% (2) ★", "60%"]
    assert "Riding no ranks" in rows


def test_the_spreadsheet_has_no_cell_that_would_run(table, owner):
    owner.sheet().send("action=details", name='=HYPERLINK("x"), Żó')
    response = owner.client.get(f"{table.url}party.csv")
    rikka, portek = csv.DictReader(StringIO(response.getvalue().decode("utf-8-sig")))
    assert (rikka["Character"], rikka["Brawl rank"], portek["Money"]) == (
        '\'=HYPERLINK("x"), Żó',
        "2",
        "376 cp",
    )


def test_the_page_takes_as_many_queries_for_30_as_for_3(table):
    counts = []
    for more in (1, 27):
        for number in range(more):
            table.join(Visitor(Client()).copy("hukaa"), nickname=f"Player {more}.{number}")
        with CaptureQueriesContext(connection) as queries:
            table.gm.client.get(table.url)
        counts.append(len(queries))
    assert (counts[0], table.party.seats.count()) == (counts[1], 30)


def test_polling_renders_nothing_until_something_that_the_member_can_see_changes(
    table, owner, fellow, gm
):
    def changed(visitor):
        response = visitor.client.get(visitor.page.find(id="page")["data-live"])
        assert not response.templates
        return response.status_code != 204

    table.review(owner).submit("private-notes", private="One")
    table.page(fellow)
    owner.sheet()
    table.page(gm, "roll/").tap("roll-secret")
    assert (changed(fellow), changed(owner)) == (False, False)
    table.award(owner, xp=1, coin="cp")
    assert (changed(fellow), changed(owner), changed(gm)) == (True, True, False)
    owner.sheet().tap("more-wounds")
    assert (changed(gm), changed(owner)) == (True, False)


def test_a_gm_prints_the_whole_party_without_the_players_notes(table, owner, gm):
    owner.sheet().submit("notes-form", notes="zzsecret")
    text = pdf_text(gm.client.get(reverse("parties:pdf", args=[table.party.pk])).getvalue())
    assert ("Rikka" in text, "Portek" in text, "zzsecret" in text) == (True, True, False)


def test_an_iroas_gms_plain_roll_is_logged_as_its_dice(iroas):
    iroas.page(iroas.gm, "roll/?dice=2&bonus=4").tap("roll")
    assert iroas.page(iroas.gm).text("#shared-rolls").startswith("GM · 3d6+4 Rolled")
