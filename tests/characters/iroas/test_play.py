import pytest

from rules.catalog import releases
from rules.games import GAMES
from rules.iroas.models import CoreRules
from tests.support.documents import pdf_pages


@pytest.fixture
def corky(owner):
    """Finished: Health 16, Wealth 3, a bronze sword, and armor 3."""
    return owner.copy("corky", "iroas")


def test_grants_are_logged_and_the_scale_holds(corky):
    corky.play("grants").submit("grant", trait="strength", amount=4, note="A god's favour")
    assert (corky.figure("strength"), corky.figure("health")) == ("8", "24")
    assert "must stay from 1 to 8" in corky.submit("grant", trait="strength", amount=1).notice
    assert "Grant: Strength +4 A god's favour owner" in corky.play("log").text("#log li")
    assert corky.tap(corky.page.select_one("#log .undo")["id"]).figure("health") == "16"


def test_ravdoi_of_level_six_are_granted_with_their_boons(corky):
    corky.play("gear", "?shelf=ravdoi").tap("buy-skyship").answer(note="Found adrift")
    corky.tap("buy-warlords-mark-6").answer(note="", **{f"boon{n}": "stealth" for n in range(6)})
    assert "Skyship Level 6" in corky.sheet().text("[aria-labelledby=ravdoi]")
    assert corky.roller("Stealth").figure("roll") == "2d6+17"


def test_gear_is_taken_within_wealth_granted_above_it_and_parted_with(corky):
    corky.play("gear", "?shelf=starter").tap("take-dagger", "take-bronze-panoply").answer(
        note="Spoils"
    )
    corky.play("gear", "?shelf=item").submit("write-item", name="A crown", wealth=8)
    assert "needs Wealth 8" in corky.notice
    corky.submit("write-item", name="A crown", wealth=8, note="The king's gift")
    corky.play("gear").tap("lose-0", "lose-0")
    assert [raw["do"] for raw in corky.character.ledger[-5:]] == [
        "gear",
        *["grant-gear"] * 2,
        *["lose"] * 2,
    ]
    assert [each.text for each in corky.page.select("#owned h3 bdi")][:2] == [
        "Linen Cuirass",
        "Traveller's Pack",
    ]


def test_damage_goes_through_armor_onto_the_track_and_can_be_undone(corky):
    corky.submit("hit", "hit-lethal", damage=7)
    assert "Armor 3 turns 7 lethal into 4 lethal and 3 bruising" in corky.notice
    corky.submit("hit", "hit-bruising", damage=10, armor=0)
    assert "5 lethal and 11 bruising, of Health 16. You are unconscious." in corky.notice
    assert corky.tap("undo-hurt", "less-lethal").text("#track") == "6 of 16"


@pytest.mark.every_database
def test_a_vast_health_is_told_in_figures_and_not_drawn_in_full(owner):
    CoreRules.objects.update(health_factor=1000)
    releases.publish(GAMES["iroas"])
    corky = owner.copy("corky", "iroas")
    assert (corky.text("#track"), len(corky.page.select(".boxes i"))) == ("0 of 8000", 200)
    assert len(pdf_pages(corky.client.get(f"{corky.url}sheet.pdf").getvalue())) <= 2


def test_a_roll_has_exact_odds_against_an_optional_target(corky, loaded):
    assert not corky.roller("Athletics").page.find(id="odds-success")
    corky.dice("attribute=strength&skill=athletics&target=16&bonus=-1")
    assert (corky.figure("roll"), corky.page.find(id="odds-success")["title"]) == (
        "4d6+1",
        "44.37%",
    )
    loaded(3)
    assert "Strength + Athletics. Success: 17 against 16." in corky.tap("roll").notice


def test_an_attack_rolls_to_hit_and_then_damage(corky, loaded):
    loaded(5)
    assert (
        "Rolled 16. 32 damage, less their defense, if it hits."
        in corky.roller("Bronze Sword").tap("roll").notice
    )
    assert "Hit: 16 against 9. 23 damage." in corky.dice("attack=0&target=9").tap("roll").notice
    assert "damage" not in corky.dice("attack=0&target=17").tap("roll").notice


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("attack=5", "do not have"),
        ("attribute=luck", "no attribute"),
        ("dice=50", "54 dice"),
        ("target=x", "whole"),
    ],
)
def test_a_bad_roll_says_why(corky, query, why):
    assert why in corky.dice(query).text("#obstacle")
    assert why in corky.send("action=roll").notice


def test_reopening_keeps_the_wealth_roll_and_the_grants(corky):
    corky.play("grants").submit("grant", trait="wits", amount=1).play("log").tap("reopen").answer()
    corky.step("bonus").tap("pick-stamina").step("review").tap("finish").sheet()
    assert [corky.figure(each) for each in ("wits", "health", "wealth")] == ["3", "18", "3"]


def test_an_attacks_address_rolls_that_weapon_whatever_else_is_lost(corky):
    def weapon(name):
        block = {"kind": "weapon", "skill": "archery", "damage": 2}
        return {"do": "gear", "name": name, "wealth": 1, "stat_block": block}

    address = corky.holds(weapon("Sling"), weapon("Bow"), weapon("Dart")).roller("Bow").url
    corky.holds({"do": "lose", "name": "Sling"})
    assert corky.visit(address).text("h1").endswith("Bow")
    corky.holds({"do": "lose", "name": "Bow"})
    assert corky.visit(address).text("#obstacle") == "You do not have that weapon."


def test_taking_away_more_dice_than_there_are_says_so(guest):
    assert "Too few dice" in guest.visit("/dice/iroas/?dice=-2").text("#roll")
