from tests.support.documents import download
from tests.support.ledgers import checked, do
from tests.support.visitor import Visitor


def earn(visitor, xp, note=""):
    return visitor.play("xp").submit("earn", xp=xp, note=note)


def undo_of(visitor, title):
    rows = visitor.play("log").page.select("#log li")
    return next(row for row in rows if title in row.b.text).select_one(".undo")["id"]


def test_earned_xp_is_spent_on_the_wizards_screens_under_the_rules_of_play(rikka):
    earn(rikka, 100).play("skills").tap("buy-brawl", "buy-brawl")
    assert "Bought Brawl 4 for 20 XP. 65 XP left." in rikka.notice
    rikka.play("talents").tap("cell-gladiator-r1c2").play("talents", "?tree=%2B").tap("pick-psion")
    assert rikka.figure("xp") == "30"
    rikka.send("action=characteristic&characteristic=cunning&shown=Cunning 3&price=30")
    assert "only during creation" in rikka.notice


def test_the_screens_undo_only_what_was_bought_in_play(rikka):
    earn(rikka, 5).play("talents")
    assert not rikka.page.select(".node .undo")
    rikka.tap("cell-gladiator-r1c2", "cell-gladiator-r1c2")
    assert rikka.figure("xp") == "5"


def test_the_log_tells_who_when_and_why(rikka):
    earn(rikka, 20, "Won <b>the games</b>").play("skills", "?show=all").tap("buy-cool")
    rikka.play("log").tap(undo_of(rikka, "Cool 1").replace("undo", "why")).answer(note="A tutor")
    assert "Cool 1 10 XP A tutor owner , " in rikka.text("#log li")
    assert rikka.page.select_one("#log li time")["datetime"]
    assert "20 XP awarded Won <b>the games</b> owner" in rikka.text("#log li:nth-child(2)")
    assert "Earned 20 XP" in rikka.play("log", "?show=events").text("#log")


def test_a_long_log_is_paged_in_a_fixed_number_of_queries(rikka, django_assert_num_queries):
    for _ in range(45):
        rikka.send("action=earn&xp=1")
    with django_assert_num_queries(6):
        rikka.play("log")
    assert "Page 1 of 2" in rikka.text()
    assert "Mul" in rikka.play("log", "?page=2").text("#log li:last-child")


def test_undoing_an_award_first_names_what_it_paid_for(rikka):
    earn(rikka, 10).play("skills", "?show=all").tap("buy-cool")
    rikka.tap(undo_of(rikka, "10 XP awarded"))
    assert "Cool 1 (10 XP)" in rikka.question
    assert rikka.answer().figure("xp") == "0"
    assert rikka.character.ledger[-1]["do"] == "finish"


def test_undoing_a_purchase_from_creation_asks_first(rikka):
    assert "part of creation" in rikka.tap(undo_of(rikka, "Agility 3")).question
    assert rikka.answer().figure("xp") == "30"


def test_a_grant_is_logged_and_keeps_to_the_caps(rikka):
    rikka.play("xp").submit("grant", rating="characteristic brawn", amount=2, note="A rite")
    assert (rikka.figure("brawn"), rikka.figure("wound-threshold")) == ("6", "16")
    rikka.submit("grant", rating="characteristic brawn", amount=1)
    assert "Brawn would be 7, and must stay from 1 to 6" in rikka.notice
    assert "Grant: Brawn +2 A rite" in rikka.play("log").text("#log li")


def test_reopening_previews_sets_play_aside_and_brings_it_back(rikka):
    earn(rikka, 100).play("skills").tap("buy-brawl")
    rikka.sheet().tap("equip-shield").play("shop").tap("buy-club").play("log").tap("reopen")
    assert "100 XP awarded Brawl 3 (15 XP) Club (15 cp)" in rikka.question
    before = rikka.character
    rikka.answer().step("characteristics")
    assert (rikka.figure("xp"), rikka.locked("buy-presence")) == ("0", True)
    assert checked(download(rikka))["legal"]
    rikka.step("review").tap("finish")
    assert (rikka.character.ledger, rikka.character.play) == (before.ledger, before.play)


def test_finishing_again_asks_before_anything_from_play_is_lost(rikka):
    earn(rikka, 10).play("talents").tap("cell-gladiator-r2c2").play("log").tap("reopen").answer()
    rikka.step("talents").tap("cell-gladiator-r2c1")
    rikka.step("skills", "?show=all").tap("buy-cool").step("review")
    assert "From play: Knockdown (10 XP) is dropped" in rikka.text(".checklist")
    assert "not linked" in rikka.tap("finish").question
    assert rikka.answer().sheet().figure("xp") == "10"
    assert [raw["pocket_money"] for raw in rikka.character.ledger if raw["do"] == "finish"] == [47]


def test_a_stale_answer_does_not_reopen(rikka):
    other = Visitor(rikka.client).visit(rikka.play("log").tap("reopen").url)
    other.send("action=earn&xp=7")
    assert "7 XP awarded" in rikka.answer().question


def test_a_draft_has_no_pages_of_play(mul):
    assert "/build/" in mul.play("xp").url
    assert "creation is not finished" in mul.send("action=earn&xp=5").notice
    assert not mul.holds(do("award", xp=1)).page.find(id="tracker")
