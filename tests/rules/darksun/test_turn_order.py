"""Initiative slots, and whose turn it is as fighters act, fall and leave."""

from functools import partial
from random import Random

import pytest

from rules.darksun.engine.play.fights import Fight, initiative_skills
from tests.support.scenes import Game


def test_ambusher_adds_a_skill_for_initiative(book):
    game = Game(book)
    assert initiative_skills(book, game.warrior.sheet.actives)[-1] == "skulduggery"
    assert "skulduggery" not in initiative_skills(book, game.ana.sheet.actives)


def test_a_side_with_someone_out_keeps_its_best_slots(book):
    game = Game(book)
    game.warrior.suffer("wounds", 99)
    fight = game.scene.fight
    assert fight.unused(game.scene.out) == {"captain"}
    for fighter in (game.ana, game.bo, game.captain):
        assert fight.is_turn_of(fighter.id, fighter.side)
        game.scene.end_turn(fighter)
    assert (fight.round, fight.acted) == (2, [])
    fight.drop("warrior")
    assert fight.slots["captain"].success == 1


def test_someone_who_acts_and_then_falls_costs_their_side_no_slot_that_round(book):
    game = Game(book)
    game.scene.end_turn(game.ana)
    game.ana.suffer("wounds", 99)
    assert game.scene.fight.unused(game.scene.out) == set()


def test_removing_a_foe_that_has_acted_leaves_its_ally_a_slot_that_round(book):
    game = Game(book)
    scene, fight = game.scene, game.scene.fight
    for fighter in (game.ana, game.bo, game.warrior):
        scene.end_turn(fighter)
    scene.drop("warrior")
    assert (fight.round, fight.is_turn_of("captain", "npc")) == (1, True)
    scene.end_turn(game.captain)
    assert (fight.round, fight.order) == (2, ["ana", "bo", "captain"])


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_gm_does_the_turn_is_a_slot_that_exists(book, seed):
    scene, random = Game(book).scene, Random(seed)
    fight = scene.fight
    while fight.slots and fight.round < 9:
        someone = random.choice(list(scene.fighters.values()))
        moves = [
            *[partial(scene.next_slot, 1), partial(scene.end_turn, someone)] * 4,
            partial(scene.next_slot, -1),
            partial(someone.suffer, "wounds", 9),
            partial(scene.drop, someone.id, only_slot=someone.side == "pc"),
        ]
        random.choice(moves)()
        assert fight.turn in fight.slots if fight.round else fight.turn == ""


def test_a_fight_that_the_released_version_stored_still_opens():
    foe = {
        "adversary": "belgoi",
        "label": "Belgoi",
        "place": 1,
        "number": 1,
        "wounds": 2,
        "strain": 0,
    }
    slot = {"side": "npc", "name": "Belgoi", "success": 1, "advantage": 0}
    fight = Fight.model_validate(
        {"foes": {"a": foe}, "slots": {"a": slot}, "round": 1, "turn": "a"}
    )
    assert (fight.order, fight.foes["a"].wounds, fight.foes["a"].revealed) == (["a"], 2, False)
