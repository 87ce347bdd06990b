from random import Random

import pytest

from rules.darksun.engine.dice.results import Result, throw
from rules.darksun.engine.dice.spells import Casting, castable
from rules.engine.problems import Refusal
from tests.support.ledgers import ARCANIST, ENHANCER, bought, cells, do

DRUID = [do("specialisation", specialisation="primal"), *cells("primal", "r1c2")]
PIPS = (("psionic", ("light", "light")), ("psionic", ("dark",)))


def cast(sheet, spell, *effects, using=()):
    plain = Casting(sheet, sheet.book.spells[spell], effects)
    keys = [each.key for each in plain.check.situational if each.source in using]
    return Casting(sheet, plain.spell, effects, keys)


def test_a_talent_unlocks_the_spells_of_its_skill(played):
    assert [spell.slug for spell in castable(played(DRUID))] == [
        "augment",
        "conjure",
        "curse",
        "shape",
    ]
    assert "cast with Arcana" in cast(played(DRUID), "attack").check.obstacle.message


def test_effects_add_difficulty_range_and_qualities(played):
    casting = cast(played(ARCANIST), "attack", "deadly", "empowered", "range")
    attack = casting.check.attack
    assert (casting.difficulty.value, casting.strain.value, casting.range) == (5, 2, "medium")
    assert (attack.damage.value, attack.critical.value, attack.qualities) == (4, 2, {"vicious": 1})
    assert dict(casting.check.hand) == {"proficiency": 2, "difficulty": 5, "psionic": 2}


def test_only_arcana_rolls_psionic_dice(played):
    assert "psionic" not in cast(played([*DRUID, do("skill", skill="primal")]), "curse").check.hand


@pytest.mark.parametrize(
    ("effects", "why"),
    [
        (("paralyzed", "range"), "difficulty is 6, and the limit is 5"),
        (("additional-target", "despair"), "Additional Target cannot be combined with Despair"),
        (("enervate", "enervate"), "Enervate can be added only once"),
    ],
)
def test_a_spell_that_breaks_a_rule_cannot_be_rolled(played, effects, why):
    with pytest.raises(Refusal, match=why):
        throw(cast(played(DRUID), "curse", *effects).check, Random(1))


def test_the_limit_counts_reductions_but_not_hindrances(played):
    sheet = played([*DRUID, *bought("rocs-talon")])
    using = ("Roc's Talon", "Distracted casting")
    casting = cast(sheet, "curse", "paralyzed", "range", using=using)
    assert (casting.difficulty.value, casting.check.obstacle) == (5, None)
    assert casting.check.hand["difficulty"] == 6


def test_armour_sets_a_spell_back_by_its_listed_encumbrance(played):
    ledger = [*ARCANIST, *bought("chitin-armour")]
    assert cast(played(ledger, "chitin-armour"), "barrier").check.hand["setback"] == 2
    assert cast(played(ledger), "barrier").check.hand["setback"] == 0


@pytest.mark.parametrize(
    ("uses", "strain", "words"),
    [
        (["success", "advantage", ""], 2, "Preserved, spending 2 light, for 2 strain."),
        (["", "", "success"], 0, "Defiled, spending 1 dark."),
    ],
)
def test_light_pips_preserve_and_dark_ones_defile(played, uses, strain, words):
    result, cost = Result(faces=PIPS, defiles=True).spending(played(ARCANIST), uses)
    assert (cost, result.spent, result.succeeded) == (strain, words, True)
    with pytest.raises(Refusal, match="no pips left"):
        result.spending(played(ARCANIST), uses)


def test_a_potent_defiler_sheds_strain_and_a_gentle_preserver_pays_less(played):
    sheet = played([*ARCANIST, *cells("arcana", "r1c1", "r2c1", "r3c1", "r1c3", "r2c3")])
    assert Result(faces=PIPS, defiles=True).spending(sheet, ["", "", "success"])[1] == -1
    casting = cast(sheet, "barrier", using=["Gentle Preserver"])
    rolled = throw(casting.check, Random(1), casting).model_copy(update={"faces": PIPS})
    assert rolled.spending(sheet, ["success", "success", ""])[1] == 0


def test_a_power_spends_light_pips_first_and_dark_ones_for_strain(played):
    sheet, result = played(ENHANCER), Result(faces=PIPS[1:], power="enhance")
    spent, strain = result.buying(sheet, ["enhance-magnitude-1"])
    assert (strain, spent.spent) == (1, "Spent 1 dark on Enhance Magnitude 1, for 1 strain.")
    assert Result(faces=PIPS, power="enhance").buying(sheet, ["enhance-magnitude-1"])[1] == 0
    with pytest.raises(Refusal, match="no upgrade of yours"):
        result.buying(sheet, ["enhance-range"])
