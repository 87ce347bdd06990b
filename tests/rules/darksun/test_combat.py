"""Scenes: aiming, spending a result, talents that are used, and how long things last."""

from dataclasses import replace
from functools import partial
from random import Random

import pytest

from rules.darksun.engine import dice
from rules.darksun.engine import effects as fx
from rules.darksun.engine.combat import aiming, options, uses
from rules.darksun.engine.combat.fighters import Hero, rolled_injury
from rules.darksun.engine.combat.scene import Scene
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.dice import checks
from rules.darksun.engine.dice.results import entered, throw
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.play import gear, harm
from rules.darksun.engine.play.fights import Combatant, Fight, Slot, initiative_skills
from rules.darksun.engine.play.party import Destiny, PartyState
from rules.darksun.engine.play.state import State
from rules.darksun.engine.sheet import Sheet
from rules.engine.problems import Refusal
from rules.engine.scenes import GM, Aftermath
from tests.support.ledgers import ARCANIST, FINISH, MUL, RICH, bought

STILL_TEXT = 19  # docs/darksun.md lists them


class Game:
    """Ana and Bo against three gith warriors and their captain, in round 1 and Ana's slot."""

    def __init__(self, book, talents=None, items=("carrikal",), ledger=(), **state):
        run = replay(book, [*MUL, *RICH, *ledger, *bought(*items), *FINISH])
        assert run.problems == []
        run.build.talents.update(talents or {})
        plain = replay(book, [*MUL, *FINISH]).build
        party = PartyState(destiny=Destiny(players=1, gm=1))
        for id_, number in (("gith-warrior", 3), ("gith-captain", 1)):
            party.fight.add(id_[5:], Combatant.of(book.adversaries[id_], number)).revealed = True
        for success, id_ in enumerate(("captain", "warrior", "bo", "ana")):
            side = "pc" if success > 1 else "npc"
            party.fight.slots[id_] = Slot(side=side, name=id_, success=success, advantage=0)
        held = State(equipped=list(items[:1]), **state)
        ana = Hero("ana", "Ana", Sheet(run.build, held.equipped, held.status(run.build)), held)
        self.scene = Scene(book, party, [ana, Hero("bo", "Bo", Sheet(plain), State())])
        self.ana, self.bo, self.warrior, self.captain = self.scene.fighters.values()
        self.scene.next_slot()

    def attack(self, by=None, target=None, on=()):
        by, target = by or self.ana, target or self.captain
        if by.side == "npc":
            check = by.sheet.attack_check("1")
        else:
            check = checks.attack_check(by.sheet, by.sheet.attacks[0].id, False)
        check = replace(check, switched_on=[e.key for e in check.situational if e.slug in on])
        band = self.scene.band(check, by, target)
        return self.scene.with_passed(aiming.attacking(check, target, band), by)

    def roll(self, check=None, by=None, target=None, casting=None, **symbols):
        by, target = by or self.ana, target or self.captain
        check = check or self.attack(by, target)
        self.scene.rolled(check, by, target, None)
        result, now = entered(check, symbols, casting), self.scene.fight.round
        self.made = Aftermath(by=by.id, target=target.id, round=now, result=result)
        return self

    @property
    def offers(self):
        return {each.key: each for each in options.of(self.scene, self.made, Random(1))}

    def take(self, *keys):
        return [self.scene.take(self.made, self.offers[key]) for key in keys][-1]

    def incoming(self, die):
        return self.attack(self.captain, self.ana).hand[die]

    def next_round(self):
        was = self.scene.fight.round
        while self.scene.fight.round == was:
            self.scene.next_slot()


@pytest.fixture
def book(rulebooks):
    return rulebooks["darksun"]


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


def test_a_barrier_lessens_each_hit_until_its_casters_next_turn_ends(book):
    game = Game(book, ledger=ARCANIST)
    casting = Casting(game.ana.sheet, book.spells["barrier"])
    game.roll(replace(casting.check, obstacle=None), target=game.bo, casting=casting, success=3)
    game.take("apply")
    game.scene.end_turn(game.ana)
    assert (
        game.roll(by=game.captain, target=game.bo, success=4).offers["apply"].text
        == "Apply 3 wounds"
    )
    assert harm.TakeHit("wounds", 8).apply(game.bo.sheet, game.bo.state).state.wounds == 3
    game.next_round()
    game.scene.end_turn(game.bo)
    assert game.bo.state.lasting
    game.scene.end_turn(game.ana)
    assert not game.bo.state.lasting


def test_an_opposed_check_rolls_against_the_targets_own_dice(book):
    game = Game(book)
    check = checks.skill_check(game.ana.sheet, "charm")
    assert aiming.opposing_skills(check, game.bo)[0] == "cool"
    hand = aiming.opposed(check, game.bo, "resilience").hand
    assert (hand["challenge"], hand["difficulty"]) == (1, 2)
    with pytest.raises(Refusal, match="no opposing skill"):
        aiming.opposed(check, game.captain, "brawl")


def test_medicine_is_as_hard_as_its_patient_is_hurt_and_helps_once_an_encounter(book):
    game = Game(book)
    check, threshold = (
        checks.skill_check(game.ana.sheet, "medicine"),
        game.bo.sheet.wound_threshold.value,
    )

    def difficulty(wounds):
        game.bo.update(wounds=wounds)
        return aiming.treating(check, game.bo).difficulty

    half = threshold // 2
    assert list(map(difficulty, (half, half + 1, threshold, threshold + 1))) == [1, 2, 2, 3]
    game.roll(aiming.treating(check, game.bo), target=game.bo, success=3).take("apply")
    assert game.bo.state.wounds == threshold - 2
    assert aiming.treating(check, game.bo).obstacle.brief == "Already treated"
    game.bo.update(injuries=[{"id": "a", "injury": "slightly-dazed"}])
    game.roll(aiming.treating(check, game.bo, "a"), target=game.bo, success=1).take("apply")
    assert game.bo.state.injuries == []


def test_gear_that_is_set_down_weighs_nothing_and_cannot_be_used(book):
    ana = Game(book).ana
    ana.does(gear.SetDown("carrikal", on=True))
    assert (ana.sheet.encumbrance.value, ana.state.equipped) == (0, [])
    assert checks.attack_check(ana.sheet, "carrikal", False).obstacle.brief == "Set down"
    ana.does(gear.Equip("carrikal", on=True))
    assert ana.sheet.encumbrance.value == 2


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
