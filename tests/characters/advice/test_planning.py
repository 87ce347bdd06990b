"""Paths, goals and previews, on their pages."""

import pytest

from characters.files import exporting
from characters.games import open_character
from tests.support.ledgers import do

SENSES = "?tree=*&goal=talent:uncanny-senses"


def test_a_path_is_listed_marked_on_its_tree_and_bought_in_one_tap(mul):
    mul.step("talents", SENSES)
    assert mul.text(".legs") == (
        "Psion a new specialisation 30 XP Psionics 1 5 XP Uncanny Senses Psion tree 5 XP"
    )
    assert "Uncanny Senses" in mul.text("#tree-psion .planned")
    revision = mul.character.revision
    assert "for 40 XP. 50 XP left" in mul.tap("follow").notice
    assert mul.character.revision == revision + 1
    assert "You already have Uncanny Senses" not in mul.text("#route")  # its next rank is planned


def test_every_cell_that_is_not_owned_links_to_its_path(mul):
    link = mul.step("psionics", "?tree=move").page.select("[popover] a[href*=goal]")[-1]["href"]
    assert "Psionics 1" in mul.step("talents", link.removeprefix("../talents/")).text(".legs")


def test_a_pinned_goal_counts_down_travels_in_the_file_and_ends_when_bought(rikka):
    rikka.play("talents", "?tree=*&goal=power:farsight:base")
    assert rikka.locked("follow")
    assert "costs 15 XP and you have 0" in rikka.try_tap("follow").notice
    assert "you need 15 XP more" in rikka.tap("pin").sheet().text("#goal")
    assert "you need 5 XP more" in rikka.play("xp").submit("earn", xp=10).text("#goal")
    assert exporting.export(rikka.character)["goal"] == "power:farsight:base"
    assert rikka.play("psionics", "?tree=farsight").page.select(".planned")
    rikka.holds(do("award", xp=5)).play("talents", "?tree=*").tap("follow")
    assert not rikka.sheet().page.find(id="goal")


def test_a_talent_on_the_way_asks_for_its_pick(rikka):
    rikka.holds(do("award", xp=500)).play("talents", "?tree=*&goal=talent:dedication").tap("follow")
    name = rikka.page.select_one("dialog [type=radio]")["name"]
    before = open_character(rikka.character).build.characteristics["presence"]
    assert "There is no characteristic 'luck'" in rikka.answer(**{name: "luck"}).notice
    rikka.tap("follow").answer(**{name: "presence"})
    assert open_character(rikka.character).build.characteristics["presence"] == before + 1


def test_a_stale_path_buys_nothing(mul):
    shown = mul.step("talents", SENSES).act("follow")
    mul.step("skills", "?show=all").tap("buy-psionics").send(shown)
    assert (mul.response.status_code, mul.figure("xp")) == (409, "80")


@pytest.mark.parametrize("goal", ["x", "talent:", "cell:thug:r9c9", "power:move", "talent:grit:²"])
def test_any_goal_gets_an_answer(mul, goal):
    assert mul.step("talents", f"?tree=*&goal={goal}").text("#route")


def test_a_skill_shows_its_odds_now_and_with_another_rank(mul):
    assert "44% → 50%" in mul.step("skills", "?show=all").text("#row-stealth")


def test_a_preview_shows_numbers_and_exact_odds_before_buying(mul):
    mul.step("characteristics").tap("previews", "buy-agility")
    assert "Stealth at Average 44% → 60%" in mul.question
    assert "XP left 90 → 60" in mul.question
    assert "Soak" not in mul.question
    assert mul.figure("xp") == "90"
    assert mul.answer().figure("xp") == "60"
    assert not mul.tap("previews", "buy-brawn").question


def test_a_preview_keeps_the_picks_that_were_made(rikka):
    rikka.holds(do("award", xp=500)).play("talents", "?tree=*&goal=talent:dedication")
    name = rikka.tap("previews", "follow").page.select_one("dialog [type=radio]")["name"]
    assert "Presence 1 → 2" in rikka.answer(**{name: "presence"}).question
    kept = rikka.page.select_one(f"dialog [name={name}]")["value"]
    assert "Bought" in rikka.answer(**{name: kept}).notice


def test_a_later_rank_is_planned_one_rank_at_a_time(mul):
    assert (
        mul.step("talents", "?tree=*&goal=talent:toughened:9")
        .text("#route h2")
        .endswith("Toughened")
    )


def test_a_preview_says_that_a_second_suit_is_only_carried_and_shows_a_penalty_going(mul):
    mul.step("gear", "?shelf=armour").tap("buy-heavy-robes", "previews", "buy-shell-armour")
    assert "It is only carried" in mul.question
    assert "Soak" not in mul.question
    mul.holds(do("buy", id="water", item="waterskin", quantity=9))
    mul.step("gear", "?shelf=adventuring").tap("buy-backpack")
    assert "Athletics +1 setback → none" in mul.question
