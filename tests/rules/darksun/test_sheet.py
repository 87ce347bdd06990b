"""Derived numbers that the worked cases leave out."""

import pytest

from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.sheet import Sheet
from tests.support.ledgers import MUL, RICH, bought, cells, do, opening


@pytest.fixture
def sheet(book):
    def of(ledger, *equipped, start=MUL):
        run = replay(book, start + RICH + ledger)
        assert run.problems == []
        return Sheet(run.build, equipped)

    return of


def attach(id_, *attachments):
    return [do("attach", id=id_, attachment=each) for each in attachments]


def attack(sheet, name):
    return next(each for each in sheet.attacks if each.name == name)


def parts(total):
    return [(part.source, part.amount) for part in total.parts]


def test_defense_adds_increases_to_the_best_provider_and_stops_at_four(sheet):
    ledger = bought("full-plate", "shield") + attach("full-plate", "deflective-plating")
    ledger.append(do("buy", id="second", item="shield"))
    armed = sheet(ledger, "full-plate", "shield", "second")
    assert armed.melee_defense.value == 4
    assert parts(armed.ranged_defense) == [
        ("Full Plate", 2),
        ("Deflective Plating", 1),
        ("Shield (Deflection)", 1),
        ("Shield (Deflection)", 1),
        ("At most 4", -1),
    ]
    assert sheet(ledger).ranged_defense.value == 0


def test_a_situational_effect_is_a_reminder_and_no_part_of_the_number(sheet):
    defense = sheet([do("wild-talent", wild_talent="psionic-shield")]).melee_defense
    assert defense.value == 0
    assert [(each.amount, each.when) for each in defense.reminders] == [(2, "the shield is up")]
    athletics = sheet(bought("climbers-kit")).pools["athletics"]
    assert (athletics.added("boost"), athletics.reminders[0].when) == (0, "climbing")


def test_each_kind_of_gear_counts_once(sheet):
    twice = [
        do("buy", id=f"{item}{n}", item=item) for item in ("backpack", "healers-kit") for n in "12"
    ]
    carrying = sheet(twice)
    assert carrying.encumbrance_threshold.value == 5 + 3 + 4
    assert carrying.pools["medicine"].added("boost") == 1


def test_only_one_suit_of_a_stack_is_worn_and_attachments_add_weight(sheet):
    assert sheet([do("buy", id="a", item="half-plate", quantity=2)], "a").encumbrance.value == 5
    metal = bought("full-plate") + attach("full-plate", "metal-armour")
    assert sheet(metal, "full-plate").encumbrance.value == 5 + 2 - 3


def test_worn_armour_shows_its_upgrades_and_symbols_on_the_pools_it_touches(sheet):
    ledger = bought("half-plate") + attach("half-plate", "intimidating-visage")
    pools = sheet(ledger, "half-plate").pools
    assert (pools["stealth"].added("upgrade-difficulty"), pools["stealth"].added("setback")) == (
        1,
        1,
    )
    assert (pools["coercion"].added("success"), pools["charm"].added("failure")) == (1, 1)
    assert pools["brawl"].modifiers == sheet(ledger).pools["stealth"].modifiers == ()


def test_removed_setbacks_are_kept_apart_from_added_ones(sheet):
    pool = sheet(cells("thief", "r1c1"), start=opening("mul", "thief", "thug")).pools["streetwise"]
    assert (pool.added("setback"), pool.removed("setback")) == (0, 1)


@pytest.mark.parametrize(
    ("item", "attachment", "critical", "qualities"),
    [
        ("buckler", "balanced-hilt", 6, {"defensive": 1}),
        ("club", "balanced-hilt", 5, {"disorient": 4, "accurate": 1}),
        ("tortoise-blade", "razor-edge", 5, {"defensive": 1, "inaccurate": 2, "pierce": 2}),
        ("macuahuitl", "razor-edge", 1, {"vicious": 1, "pierce": 2}),
        ("short-bow", "recurve-limbs", 3, {"unwieldy": 3, "pierce": 2}),
        (
            "long-spear",
            "serrated-edge",
            4,
            {"reach": None, "defensive": 1, "pierce": 1, "vicious": 1},
        ),
        (
            "javelin",
            "superior-weapon-customization",
            3,
            {"accurate": 1, "pierce": 1, "limited-ammo": 1, "superior": None},
        ),
    ],
)
def test_an_attachment_changes_its_weapon(sheet, item, attachment, critical, qualities):
    line = sheet(bought(item) + attach(item, attachment)).attacks[0]
    assert (line.critical.value, line.qualities) == (critical, qualities)


def test_a_weapons_own_dice_touch_only_its_own_attack(sheet):
    armed = sheet(bought("dragon-paw", "gouge"), "dragon-paw")
    assert attack(armed, "Dragon Paw").pool.added("boost") == 1
    assert attack(armed, "Gouge").pool.added("difficulty") == 1
    assert armed.pools["melee-heavy"].added("boost") == 0


def test_a_thrown_weapon_has_a_second_attack_that_strong_arm_lengthens(sheet):
    ledger = (
        cells("gladiator", "r1c3")
        + cells("mercenary", "r1c3", "r2c3")
        + bought("knife", "short-bow")
    )
    armed = sheet(ledger, start=opening("mul", "gladiator", "mercenary"))
    stab, throw = attack(armed, "Knife"), attack(armed, "Knife, thrown")
    assert parts(stab.damage) == [("Knife", 1), ("Brawn", 3), ("Feral Strength", 1)]
    assert (throw.pool.skill.slug, throw.damage.value, throw.range) == ("ranged", 5, "medium")
    assert attack(armed, "Short Bow").range == "medium"


def test_flasks_and_fists_are_attacks_too(sheet):
    armed = sheet(bought("acid"))
    assert [(each.name, each.damage.value) for each in armed.attacks] == [
        ("Acid", 6),
        ("Unarmed", 3),
    ]


def test_equipping_ignores_repeats_and_gear_and_names_each_fault_once(sheet):
    ledger = bought("short-bow", "talid", "knife", "tent", "erdlu")
    loadout = sheet(
        ledger, "short-bow", "short-bow", "talid", "tent", "erdlu", "x", "x", "knife"
    ).loadout
    assert list(loadout.equipped) == ["short-bow", "talid"]
    assert [problem.code for problem in loadout.problems] == ["unknown", "over-limit"]
