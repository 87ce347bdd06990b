"""Starter kits suit the character, keep what is owned, and are the same every time."""

from dataclasses import replace
from random import Random

import pytest

from characters.games import GAME_PAGES, Ruleset
from rules.darksun.engine.advisor.hints import FOOD, WATER, carries
from rules.darksun.engine.creation.entries.gear import BuyItem
from rules.darksun.engine.play.state import State
from rules.darksun.engine.sheet import Sheet
from rules.engine.advice import Brief
from rules.engine.problems import Code, Refusal

pytestmark = pytest.mark.django_db

NO_CHANCE = Brief(taste=None, dice=None)  # a kit that drew a random number would fail
GEAR = {"buy", "gear", "ravdos"}


def unequipped(game, count):
    """Random characters without their gear."""
    rules = Ruleset.newest_or_404(game)
    for seed in range(count):
        draft = rules.game.advisor(Brief(Random(seed), Random(seed))).complete(rules.draft()).draft
        yield draft.settle([raw for raw in draft.ledger if raw["do"] not in GEAR]).draft


def kits(game, draft, **brief):
    advisor = Ruleset.newest_or_404(game).game.advisor
    return advisor(replace(NO_CHANCE, **brief)).kits(draft)


@pytest.mark.parametrize("game", GAME_PAGES)
def test_kits_differ_are_legal_and_leave_nothing_more_to_add(game):
    for draft in unequipped(game, 20):
        offered = kits(game, draft)
        assert 1 <= len(offered) <= 3
        assert len({kit.items for kit in offered}) == len(offered)
        assert [kit.key for kit in offered] == [kit.key for kit in kits(game, draft)]
        for kit in offered:
            assert not draft.dropped_in(kit.draft.replay)
            assert len(kit.items) == len(kit.draft.lines) - len(draft.lines)
            assert not kit.draft.blank().run(kit.draft.ledger).problems
            assert kits(game, kit.draft, state=kit.state) == []


@pytest.mark.parametrize("game", GAME_PAGES)
def test_there_is_no_kit_before_the_first_choice_or_if_all_is_barred(game):
    assert kits(game, Ruleset.newest_or_404(game).draft()) == []
    draft = next(unequipped(game, 1))
    assert kits(game, draft, barred=lambda kind, entry: Refusal(Code.REQUIREMENT, "No.")) == []


def test_a_dark_sun_kit_is_wielded_feeds_and_never_overloads():
    for draft in unequipped("darksun", 20):
        for kit in kits("darksun", draft):
            sheet = Sheet(kit.draft.build, kit.state.equipped)
            assert any(id_ in sheet.own_attacks for id_ in kit.state.equipped)
            assert not {"unwieldy", "overloaded"} & {each.code for each in sheet.warnings}
            assert carries(sheet.build, WATER)
            assert carries(sheet.build, FOOD)


def test_a_dark_sun_kit_fits_beside_a_shield_and_keeps_the_play_state():
    for draft in unequipped("darksun", 5):
        shielded = draft.add(BuyItem(id="shield", item="shield"))
        for kit in kits("darksun", shielded, state=State(equipped=["shield"], wounds=2)):
            assert (kit.state.equipped[0], kit.state.wounds) == ("shield", 2)
            new = kit.draft.build.possessions.values()
            assert all(each.id in kit.state.equipped for each in new if each.equippable)


def test_an_iroas_kit_is_within_strength_and_points():
    for draft in unequipped("iroas", 20):
        for build in (kit.draft.build for kit in kits("iroas", draft)):
            assert all(item.strength <= build.rating("strength") for item in build.gear)
            assert build.points_left >= 0
