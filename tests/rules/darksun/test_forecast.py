"""The forecast, against what the exact odds say of fights that are simple enough to work out."""

import json
from collections import Counter

import pytest

from rules import checking
from rules.darksun.engine import dice
from rules.engine.problems import Refusal
from tests.rules.darksun.test_attack_requests import asked, block, claw, hero
from tests.support.ledgers import ARCANIST

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]
RUNS = 3000
HARMLESS = claw(damage=0, skill="cool")


def forecast(characters, *foes, **more):
    files = [each["character"] for each in characters]
    request = {"game": "darksun", "characters": files, "foes": foes, "runs": RUNS} | more
    return checking.forecast(json.dumps(request).encode())


def to_hit(attacker, target):
    return float(dice.chance(Counter(asked(attacker, target)["pool"]), "success"))


def test_a_duel_that_the_first_hit_ends_follows_the_odds():
    knife, glass = hero("knife"), block(claw(damage=99), soak=0, wounds=1)
    mine, its = to_hit(knife, glass), to_hit(glass, knife)
    goes_on = (1 - mine) * (1 - its)
    wins = (mine + (1 - its) * mine) / 2 / (1 - goes_on)
    found = forecast([knife], glass)
    assert found["party_wins"] == pytest.approx(wins, abs=0.03)
    assert found["rounds"] == pytest.approx(1 / (1 - goes_on), abs=0.03)
    assert found["down"] == [pytest.approx(1 - found["party_wins"])]


def test_a_fight_that_no_one_can_end_is_no_win():
    found = forecast([hero("knife", "chitin-armour")], block(HARMLESS, soak=99), runs=20)
    assert found == {"party_wins": 0, "rounds": 20, "down": [0]}


def test_one_seed_gives_one_answer_and_everyone_starts_unhurt():
    foes = {"foe": "gith-warrior", "number": 4}
    fresh, hurt = hero("carrikal"), hero("carrikal", wounds=15, conditions=["disoriented"])
    first = forecast([fresh], foes, seed=7, runs=200)
    assert (
        first
        == forecast([hurt], foes, seed=7, runs=200)
        != forecast([fresh], foes, seed=8, runs=200)
    )


def test_rivals_are_separate_foes_and_minions_one_group():
    def rounds(tier):
        three = block(HARMLESS, type=tier, soak=0, wounds=1) | {"number": 3}
        return forecast([hero("carrikal", "chitin-armour")], three, runs=300)["rounds"]

    assert rounds("minion") < 2 < 3 < rounds("rival")


def test_a_critical_injury_is_taken_against_minions():
    def wins(tier):
        tough = block(HARMLESS, type=tier, soak=0, wounds=500)
        return forecast([hero("carrikal", "chitin-armour")], tough, runs=200)["party_wins"]

    assert wins("minion") > 0.5 > wins("rival") == 0


def test_a_caster_casts_only_while_that_cannot_put_them_out():
    caster = hero("chitin-armour", ledger=ARCANIST)
    assert forecast([caster], block(HARMLESS, soak=4, wounds=900), runs=50)["down"] == [0]


@pytest.mark.parametrize(
    ("foes", "more", "cause"),
    [
        ([], {}, "'foes'"),
        ([{"foe": "belgoi", "number": 20}] * 2, {}, "limit is 30"),
        ([{"foe": "belgoi"}], {"runs": 10**9}, "250,000 at most"),
        ([{"number": 2}], {}, "needs 'foes.0.foe'"),
    ],
)
def test_a_bad_or_huge_request_names_its_cause(foes, more, cause):
    with pytest.raises(Refusal, match=cause):
        forecast([hero("knife")], *foes, **more)
