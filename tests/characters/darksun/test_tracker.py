import re

import pytest

from tests.support.documents import download
from tests.support.ledgers import ENHANCER, do
from tests.support.visitor import Visitor


def meter(visitor, track):
    return visitor.text(f"#meter-{track} p")


def dice_of(visitor, skill):
    return visitor.page.select_one(f'a[href="roll/?skill={skill}"] .dice')["aria-label"]


def test_raw_damage_has_soak_and_pierce_applied(rikka):
    rikka.submit("hit", "hit-wounds", damage=11, pierce=2)
    assert "11 damage less 4 soak (soak 6, Pierce −2) is 7 wounds. Wounds: 7 of 16." in rikka.notice
    rikka.submit("hit", "hit-strain", damage=8).submit("hit", "hit-wounds", damage=3)
    assert (meter(rikka, "wounds"), meter(rikka, "strain")) == ("Wounds 7 of 16", "Strain 2 of 16")


def test_wounds_may_pass_the_threshold_and_never_fall_under_none(rikka):
    rikka.tap("less-wounds").submit("hit", "hit-wounds", damage=25)
    assert meter(rikka, "wounds") == "Wounds 19 of 16 Out of the fight"


def test_wounds_from_two_devices_add_up(rikka):
    other = Visitor(rikka.client).visit(rikka.url)
    rikka.tap("more-wounds")
    assert meter(other.tap("more-wounds"), "wounds") == "Wounds 2 of 16"


def test_damage_is_undone_latest_first_and_never_from_a_stale_page(rikka):
    rikka.submit("hit", "hit-wounds", damage=10)
    stale = Visitor(rikka.client).visit(rikka.url)
    rikka.tap("more-strain")
    assert "no longer the latest" in stale.try_tap("undo-hurt").notice
    assert meter(rikka.tap("undo-hurt"), "strain") == "Strain 0 of 16"
    assert meter(rikka.tap("undo-hurt"), "wounds") == "Wounds 0 of 16"
    assert not rikka.page.find(id="undo-hurt")


@pytest.mark.parametrize("damage", ["", "-1", "1000", "lots", "1.5"])
def test_damage_that_is_no_number_in_range_changes_nothing(rikka, damage):
    assert rikka.submit("hit", "hit-wounds", damage=damage).response.status_code == 400
    assert (rikka.notice.startswith("Damage:"), "wounds" in rikka.character.play) == (True, False)


def test_an_injury_is_rolled_reaches_the_pools_and_is_healed(rikka, loaded):
    loaded(0, d100=38)
    rikka.tap("injury").answer(injury="minor-nick").tap("injury").answer(bonus=10)
    assert (
        "Rolled 58 (the die 38, unhealed injuries +10, the attack +10). Critical Injury: Agon"
        in rikka.notice
    )
    assert (dice_of(rikka, "athletics"), meter(rikka, "strain")) == (
        "4 ability, 1 difficulty",
        "Strain 1 of 16",
    )
    rikka.tap(rikka.page.select("#injuries .tap")[1]["id"])
    assert dice_of(rikka, "athletics") == "4 ability"


def test_a_condition_from_an_injury_counts_once_and_lasts_until_it_is_healed(rikka):
    rikka.tap("condition-disoriented", "injury").answer(injury="slightly-dazed")
    assert dice_of(rikka, "cool") == "1 ability, 1 setback"
    assert "until Slightly Dazed is healed" in rikka.try_tap("condition-disoriented").notice


def test_a_gruesome_injury_is_a_logged_loss_that_healing_leaves(rikka):
    rikka.tap("injury").answer(injury="gruesome-injury", characteristic="agility")
    assert rikka.tap(rikka.page.select_one("#injuries .tap")["id"]).figure("agility") == "2"
    assert rikka.tap("undo-hurt", "undo-hurt").figure("agility") == "3"


def test_committed_dice_reach_the_sheet_and_are_limited_to_those_there_are(rikka):
    agile = [do("power", power="enhance", cell=cell) for cell in ("r1c1", "r2c1", "r3c1", "r4c1")]
    rikka.holds(do("award", xp=300), *ENHANCER[1:], *agile).tap("commit-enhance-strength-2")
    assert (rikka.figure("brawn"), rikka.locked("commit-enhance-control-6")) == ("5", True)
    assert "you have 0 free" in rikka.try_tap("commit-enhance-control-6").notice
    assert rikka.tap("commit-enhance-strength-2").figure("brawn") == "4"


def test_an_encounters_end_rolls_recovery_and_clears_only_what_lasts_an_encounter(rikka, loaded):
    psion = [do("specialisation", specialisation="psion"), do("skill", skill="psionics")]
    rikka.holds(do("award", xp=99), *psion, do("talent", tree="psion", cell="r1c3"))
    rikka.tap("tick-psionic-charge-0", "tick-sense-danger-0", "condition-disoriented")
    assert dice_of(rikka, "cool") == "1 ability, 1 setback"
    assert meter(rikka, "strain") == "Strain 2 of 16"  # what Psionic Charge costs
    loaded(1)  # a success on each ability die, and a blank setback
    rikka.send("action=track&track=strain&by=3").tap("end-encounter").answer(skill="discipline")
    assert (meter(rikka, "strain"), dice_of(rikka, "cool")) == ("Strain 3 of 16", "1 ability")
    assert [box["aria-pressed"] for box in rikka.page.select(".box")] == ["true", "false"]
    assert rikka.tap("new-session").answer().character.play["used"] == {}
    assert "Recovery with Discipline" in rikka.dice("").text(".rolls")


def test_play_state_goes_with_a_download(rikka):
    rikka.tap("more-wounds", "condition-staggered")
    file = download(rikka)
    assert (file["wounds"], file["conditions"]) == (1, ["staggered"])


def test_a_tap_on_the_sheet_takes_a_fixed_few_queries(rikka, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):
        rikka.tap("more-wounds")


def test_every_limited_use_whose_text_names_its_strain_marks_it(rulebooks):
    book = rulebooks["darksun"]
    for entry in (*book.talents.values(), *book.wild_talents.values()):
        effects = entry.effects
        if re.search(r"[Ff]or \d strain", entry.text) and any(e.kind == "limit" for e in effects):
            assert any(getattr(each, "strain", 0) for each in effects), entry.slug
