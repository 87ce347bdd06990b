"""One attack, as `athas attack` and the API are asked for it."""

import json

import pytest

from rules import checking
from rules.engine.files import NotACharacterFile
from rules.engine.problems import Refusal
from tests.support.ledgers import CASES, FINISH, MUL, RICH, bought, cells, do, file_of

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
WORKED = json.loads((CASES / "attacks/attacks.json").read_text())
RATINGS = dict.fromkeys(("brawn", "intellect", "cunning", "willpower", "presence"), 2)
HIT = {"success": 1}


def block(*attacks, **more):
    plain = {"type": "rival", "soak": 3, "wounds": 10, "characteristics": RATINGS | {"agility": 4}}
    return {"foe": plain | {"attacks": list(attacks)} | more}


def claw(**more):
    return {"name": "Claw", "skill": "brawl", "damage": 6, "range": "engaged"} | more


def hero(*items, weapon=None, ledger=(), **keys):
    file = file_of([*MUL, *RICH, *ledger, *bought(*items), *FINISH], equipped=list(items), **keys)
    return {"character": file} | ({"weapon": weapon or items[0]} if items else {})


def asked(attacker, target, band="engaged", **result):
    request = {"game": "darksun", "attacker": attacker, "target": target, "range": band}
    return checking.attack(json.dumps(request | ({"result": result} if result else {})).encode())


def against(answer):
    return tuple(answer["pool"][die] for die in ("difficulty", "challenge", "setback"))


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["title"])
def test_a_worked_attack_comes_out_as_it_should(case):
    assert checking.attack(json.dumps(case["request"]).encode()) == case["expect"]


def test_without_a_result_only_the_pool_comes_back():
    assert set(asked(block(claw()), block())) == {"pool"}


@pytest.mark.parametrize(
    ("weapon", "band", "difficulty"),
    [("long-bow", "long", 3), ("long-bow", "short", 1), ("javelin", "engaged", 2)],
)
def test_range_sets_the_difficulty(weapon, band, difficulty):
    ledger = [do("characteristic", characteristic="agility")]
    assert against(asked(hero(weapon, ledger=ledger), block(), band)) == (difficulty, 0, 0)


def test_a_thrown_weapon_rolls_ranged_against_ranged_defense_and_keeps_its_damage():
    target = block(defenses={"melee": 2, "ranged": 1})
    feral = hero("knife", ledger=cells("gladiator", "r1c3"))
    near, far = (asked(feral, target, band, **HIT) for band in ("engaged", "short"))
    assert (against(near), against(far)) == ((2, 0, 2), (1, 0, 1))
    assert (near["pool"]["proficiency"], far["pool"]["proficiency"]) == (1, 0)
    assert near["outcome"]["damage"] == far["outcome"]["damage"]


def test_adversary_adds_a_die_when_there_is_none_left_to_upgrade():
    attacker = block(claw(range="short"))
    assert against(asked(attacker, block(talents={"adversary": 2}), "short")) == (1, 1, 0)


def test_a_foe_ignores_cumbersome_and_rolls_a_skill_that_the_game_lacks():
    line = claw(skill="Gunnery", range="medium", qualities={"cumbersome": 5, "Strange": 2})
    pool = asked(block(line, skills={"Gunnery": 1}), block(), "medium")["pool"]
    assert (pool["ability"], pool["proficiency"], pool["difficulty"]) == (3, 1, 2)


@pytest.mark.parametrize(
    ("qualities", "target", "wounds", "strain"),
    [
        ({"pierce": 2}, {}, 6, 0),
        ({"breach": 1}, {"soak": 12}, 5, 0),
        ({"stun-damage": None}, {}, 4, 0),
        ({"stun-damage": None}, {"type": "nemesis", "strain": 9}, 0, 4),
    ],
)
def test_qualities_change_what_a_hit_does(qualities, target, wounds, strain):
    outcome = asked(block(claw(qualities=qualities)), block(**target), **HIT)["outcome"]
    assert (outcome["wounds"], outcome["strain"]) == (wounds, strain)


@pytest.mark.parametrize(
    ("line", "target", "result", "critical"),
    [
        ({"critical": 2}, {}, {"advantage": 1}, None),
        ({"critical": 2}, {}, {"advantage": 2}, 0),
        ({"critical": 2}, {"soak": 7}, {"triumph": 1}, None),
        ({}, {}, {"triumph": 1}, None),
        ({"critical": 2}, {"talents": {"durable": 2}}, {"triumph": 1}, -20),
    ],
)
def test_a_critical_injury_needs_a_rating_its_price_and_a_wound(line, target, result, critical):
    outcome = asked(block(claw(**line)), block(**target), **HIT, **result)["outcome"]
    assert outcome["critical"] == critical


def test_a_files_own_injuries_and_conditions_count():
    injured = hero(injuries=[{"id": "a", "injury": "slightly-dazed"}], conditions=["prone"])
    answer = asked(block(claw(critical=1)), injured, success=5, advantage=1)
    assert (answer["pool"]["boost"], answer["outcome"]["critical"]) == (1, 10)


def test_a_minion_falls_each_time_the_count_passes_a_threshold():
    def standing(wounds):
        group = block(type="minion", wounds=4, soak=6) | {"number": 3, "wounds": wounds}
        return asked(block(claw()), group, **HIT)["outcome"]["standing"]

    assert [standing(wounds) for wounds in (3, 4, 7, 8, 11, 12)] == [3, 2, 2, 1, 1, 0]


def test_only_a_characters_weapon_breaks():
    def breaks(attacker):
        return asked(attacker, block(), success=0, despair=1)["outcome"]["breaks"]

    assert [breaks(each) for each in (hero("knife"), hero(), block(claw()))] == [True, False, False]


def test_letter_case_and_numbers_as_text_do_not_matter():
    clean = asked(hero("knife"), {"foe": "belgoi-craven", "number": 2}, **HIT)
    attacker, target = hero("knife", weapon="Knife"), {"Foe": "Belgoi-Craven ", "number": "2"}
    target["wounds"] = None
    assert asked(attacker, target, "ENGAGED", success=1.0) == clean


@pytest.mark.parametrize(
    ("attacker", "target", "band", "cause"),
    [
        (hero("short-bow"), block(), "long", "reaches medium range"),
        (hero("carrikal"), block(), "short", "is a melee attack"),
        (hero("knife", weapon="sword"), block(), "engaged", "no weapon 'sword'"),
        (hero(ledger=cells("gladiator", "r5c1")), block(), "engaged", "not a legal character"),
        (block(claw()) | {"attack": 2}, block(), "engaged", "it lists 1"),
        (block(claw()) | {"wounds": 11}, block(), "engaged", "out of the fight"),
        (block(claw()), block() | {"number": 2}, "engaged", "Only minions"),
        (block(claw()), {"foe": "dragon"}, "engaged", "no adversary 'dragon'"),
        (block(claw()), {}, "engaged", "either 'character' or 'foe'"),
        (block(claw()), {"foe": 3}, "engaged", "'target.foe' should be an object"),
        (block(claw()), block(soak=-1), "engaged", "'target.foe.soak' should be"),
        (block(claw()), block(), "near", "'range' should be"),
        (block(claw()), {"character": {}}, "engaged", "should be a character file"),
    ],
)
def test_a_bad_request_names_its_cause(attacker, target, band, cause):
    with pytest.raises((Refusal, NotACharacterFile), match=cause):
        asked(attacker, target, band)


def test_the_api_answers_anyone_and_refuses_with_a_4xx(client):
    def post(request):
        return client.post("/api/v1/attack", request, content_type="application/json")

    case = WORKED[0]
    assert post(case["request"]).json() == case["expect"]
    refused = [post(each) for each in ("[", {"game": "iroas"}, {"game": "darksun"})]
    assert [each.status_code for each in refused] == [400, 400, 422]
    assert refused[2].json()["error"] == "The request needs 'attacker'."
