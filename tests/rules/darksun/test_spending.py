"""Spending a result: what it offers, what each spend does, and how that is undone."""

from random import Random

import pytest

from rules.darksun.engine.combat import aiming
from rules.darksun.engine.combat.fighters import rolled_injury
from rules.darksun.engine.dice import checks
from rules.engine.problems import Refusal
from rules.engine.scenes import GM
from tests.support.scenes import Game


def test_a_result_offers_only_what_it_can_afford_and_each_spend_uses_symbols_up(book):
    game = Game(book, strain=1).roll(success=3, advantage=2)
    assert {"shed-strain", "boost-next-ally", "setback-target"} <= game.offers.keys()
    assert not {"critical", "disarm", "turn-the-tide", "take-strain"} & game.offers.keys()
    game.take("shed-strain")
    assert game.ana.state.strain == 0
    assert {key for key, each in game.offers.items() if each.cost} == {"boost-next-ally", "notice"}


def test_a_triumph_pays_when_advantage_cannot(book):
    assert Game(book).roll(triumph=1).offers["critical"].cost == {"triumph": 1}


def test_a_critical_injury_is_rolled_with_every_bonus_and_drops_one_minion(book):
    game = Game(book, {"lethal-blows": 2})
    game.captain.update(injuries=[{"id": "old", "injury": "slightly-dazed"}])
    words = game.roll(success=3, triumph=1).take("critical").words
    d100 = rolled_injury(Random(1)).d100
    assert f"Rolled {d100 + 10 + 10 + 20}. " in words  # an old injury, Vicious 1, Lethal Blows 2
    assert len(game.captain.state.injuries) == 2
    game.roll(target=game.warrior, success=1, triumph=1).take("critical")
    assert (game.warrior.state.wounds, game.warrior.standing) == (6, 2)


def test_a_passed_boost_goes_to_the_next_ally_alone_and_only_once(book):
    game = Game(book).roll(advantage=1)
    game.take("boost-next-ally")
    assert [game.attack(by).hand["boost"] for by in (game.ana, game.bo)] == [0, 1]
    assert game.roll(by=game.bo).attack(game.bo).hand["boost"] == 0


def test_a_setback_on_the_target_is_in_its_next_pool_only(book):
    game = Game(book).roll(advantage=2)
    game.take("setback-target")
    assert game.incoming("setback") == 1
    assert game.roll(by=game.captain, target=game.ana).incoming("setback") == 0


def test_threat_and_despair_are_the_gms_and_breakage_comes_first(book):
    game = Game(book).roll(threat=3)
    gms = [key for key, each in game.offers.items() if each.whose == GM]
    assert gms[0] == "break"
    assert "fall-prone" in gms
    game.take("break")
    assert (game.ana.entry.id, game.ana.entry.damage) == ("carrikal", "minor")


@pytest.mark.parametrize(
    ("item", "quality", "condition"),
    [("bolas", "ensnare", "immobilized"), ("shield", "knockdown", "prone")],
)
def test_a_quality_is_triggered_on_a_hit(book, item, quality, condition):
    game = Game(book, items=(item,))
    assert f"quality:{quality}" not in game.roll(advantage=2).offers
    game.roll(success=1, advantage=2).take(f"quality:{quality}")
    assert game.captain.sheet.status.all_conditions(book) == [condition]


def test_a_fire_burns_each_round_for_its_rating_and_a_blast_is_paid_for_once(book):
    game = Game(book, items=("carrikal", "alchemists-fire"))
    flask = aiming.attacking(
        checks.attack_check(game.ana.sheet, "alchemists-fire", False), game.captain, "short"
    )
    game.roll(flask, success=2, advantage=4).take("quality:burn", "quality:blast:warrior")
    assert (game.warrior.state.wounds, game.offers["quality:blast:bo"].cost) == (2, {})
    paid = game.made.steps[-1]
    game.take("quality:blast:bo")
    with pytest.raises(Refusal, match="depends on it"):
        game.scene.undo(game.made, paid)
    burnt = []
    for _ in range(3):
        game.next_round()
        game.scene.next_slot(-1)
        game.scene.next_slot()
        burnt.append(game.captain.state.wounds)
    assert burnt == [1, 2, 2]


def test_every_step_is_undone_whatever_happened_since(book):
    game = Game(book, {"soft-spot": 1}, items=("shield",), strain=3)
    before, game = game.scene.stored(), game.roll(success=4, advantage=9, triumph=2)
    for key in list(game.offers):
        step = game.take(key)
        game.captain.suffer("wounds", 1)
        game.scene.undo(game.made, step)
        game.captain.suffer("wounds", -1)
        assert game.scene.stored() == before, key
