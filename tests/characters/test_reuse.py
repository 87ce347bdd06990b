"""What a tap reuses from earlier requests never shows: its reply is what a new process gives."""

from random import Random

import pytest

from characters import builder
from tests.support.visitor import words

TAPS = 12
OPEN = ".step [data-row] :is(.buy, .undo):not([aria-disabled])"


def rows(visitor):
    return [
        (row.get("class"), words(row), [each.get("value") for each in row.select("button")])
        for row in visitor.page.select(".step [data-row]")
    ]


def tap_at_random(visitor):
    dice, seen = Random(1), []
    for _ in range(TAPS):
        shown = rows(visitor.tap(dice.choice(visitor.page.select(OPEN))["id"]))
        builder._memory.cache_clear()
        assert shown == rows(visitor.visit(visitor.url))
        seen.append(str(shown))
    assert len(set(seen)) > TAPS // 2


@pytest.mark.parametrize("shelf", ["weapons", "adventuring"])
def test_the_shop_in_creation(mul, shelf):
    tap_at_random(mul.step("gear", f"?shelf={shelf}"))


def test_the_shop_in_play(rikka):
    tap_at_random(rikka.play("shop", "?shelf=weapons"))


@pytest.mark.parametrize(("step", "query"), [("skills", "?show=all"), ("talents", "")])
def test_skills_and_talents_as_the_xp_runs_out(mul, step, query):
    tap_at_random(mul.step(step, query))


def test_the_starter_list_follows_a_grant_of_strength(owner):
    owner.copy("thaleia", "iroas").play("gear", "?shelf=starter")
    assert "Too heavy" in owner.text("#ware-double-axe")
    owner.holds({"do": "grant", "trait": "strength", "amount": 4})
    assert "Too heavy" not in owner.play("gear", "?shelf=starter").text("#ware-double-axe")
    tap_at_random(owner)


def test_the_dice_page_follows_a_condition_and_a_rank(rikka):
    def odds():
        return rikka.sheet().roller("Athletics").text("#odds-success")

    plain = odds()
    rikka.sheet().send("action=condition&slug=disoriented&on=1")
    disoriented = odds()
    rikka.holds({"do": "award", "xp": 30}, {"do": "skill", "skill": "athletics"})
    assert len({plain, disoriented, odds()}) == 3
