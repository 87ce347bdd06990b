"""Talents that are used in play: their costs, their effects and how long those last."""

from dataclasses import replace
from random import Random

import pytest

from rules.darksun.engine import dice
from rules.darksun.engine import effects as fx
from rules.darksun.engine.combat import aiming, uses
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.results import throw
from rules.engine.problems import Refusal
from rules.engine.scenes import Aftermath
from tests.support.scenes import Game

STILL_TEXT = 19  # docs/darksun.md lists them


def test_second_wind_sheds_its_ranks_once_an_encounter(book):
    game = Game(book, {"second-wind": 2}, strain=5)
    uses.use(game.scene, game.ana, "second-wind")
    assert game.ana.state.strain == 3
    with pytest.raises(Refusal, match="no use left"):
        uses.use(game.scene, game.ana, "second-wind")


def test_dodge_costs_strain_by_the_rank_and_meets_one_attack(book):
    game = Game(book, {"dodge": 2})
    with pytest.raises(Refusal, match="2 ranks"):
        uses.use(game.scene, game.ana, "dodge", 3)
    uses.use(game.scene, game.ana, "dodge", 2)
    assert (game.ana.state.strain, game.incoming("challenge")) == (2, 2)
    assert game.roll(by=game.captain, target=game.ana).incoming("challenge") == 0


@pytest.mark.parametrize(("talent", "upgrades"), [("defensive-stance", 1), ("side-step", 0)])
def test_a_stance_meets_its_kind_of_attack_until_the_next_turn(book, talent, upgrades):
    game = Game(book, {talent: 1})
    uses.use(game.scene, game.ana, talent)
    with pytest.raises(Refusal, match="in force"):
        uses.use(game.scene, game.ana, talent)
    game.scene.end_turn(game.ana)
    game.roll(by=game.captain, target=game.ana).next_round()
    assert game.incoming("challenge") == upgrades
    game.scene.end_turn(game.ana)
    assert game.ana.state.lasting == []


def test_a_destiny_point_changes_sides_and_is_needed(book):
    game = Game(book, {"soft-spot": 1, "intense-presence": 1}, strain=4).roll(success=1)
    was = game.made.result.damage
    game.take("use:soft-spot")
    assert (game.made.result.damage - was, game.scene.party.destiny.gm) == (2, 2)
    with pytest.raises(Refusal, match="players have none"):
        uses.use(game.scene, game.ana, "intense-presence")


def test_a_reroll_throws_the_same_dice_once_and_stands(book):
    game = Game(book, {"natural-brawler": 1})
    first = throw(game.attack(), Random(5))
    game.made = Aftermath(by="ana", target="captain", result=first)
    step, again = game.take("use:natural-brawler"), game.made.result
    assert again.faces != first.faces
    assert [die for die, _ in again.faces] == [die for die, _ in first.faces]
    assert "use:natural-brawler" not in game.offers
    with pytest.raises(Refusal, match="cannot be undone"):
        game.scene.undo(game.made, step)


def test_talents_that_are_switched_on_change_the_attack(book):
    game = Game(book, {"pressure-point": 1, "sniper-shot": 1, "quick-fix": 1}, items=("short-bow",))
    assert aiming.bands(game.attack(on=["sniper-shot"]))[-1] == "long"
    game = Game(book, {"pressure-point": 1}, items=())
    game.roll(game.attack(target=game.bo, on=["pressure-point"]), target=game.bo, success=2)
    assert game.offers["apply"].text == "Apply 2 strain"


def test_another_characteristic_can_be_swapped_in(book):
    check = checks.skill_check(Game(book, {"quick-fix": 1}).ana.sheet, "cool")
    swapped = replace(check, switched_on=[each.key for each in check.situational])
    assert (check.hand["ability"], swapped.hand["ability"]) == (1, 2)


def test_a_lent_die_is_only_for_the_right_checks_and_reads_as_results(book):
    game = Game(book, {"invigorate": 1})
    uses.use(game.scene, game.ana, "invigorate", to="bo")
    hands = [checks.skill_check(game.bo.sheet, each).hand["lent"] for each in ("cool", "athletics")]
    assert hands == [0, 1]
    read = {"light": "success", "dark": "threat"}
    assert dice.FACES["lent"] == tuple(tuple(map(read.get, f)) for f in dice.FACES["psionic"])


def test_injuries_can_be_ignored_for_some_checks(book):
    game = Game(book, {"heroic-fortitude": 1}, injuries=[{"id": "a", "injury": "slightly-dazed"}])
    uses.use(game.scene, game.ana, "heroic-fortitude")
    assert [game.ana.sheet.pools[s].added("setback") for s in ("athletics", "cool")] == [0, 1]


def test_rhetoric_reaches_an_ally_for_each_success_and_advantage_adds_more(book):
    game = Game(book, {"inspiring-rhetoric": 1})
    game.bo.update(strain=4)
    game.roll(checks.skill_check(game.ana.sheet, "leadership"), success=1, advantage=1)
    game.take("use:inspiring-rhetoric:bo", "buy:inspiring-rhetoric:bo")
    assert game.bo.state.strain == 2
    assert not [key for key in game.offers if "rhetoric" in key]


def test_every_active_talent_but_those_listed_does_something(book):
    def is_text(talent):
        return all(isinstance(each, fx.Limit) for each in talent.effects)

    active = [each for each in book.talents.values() if each.activation == "active"]
    assert sum(map(is_text, active)) == STILL_TEXT
