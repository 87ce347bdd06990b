from random import Random

import pytest

from characters.games import GAME_PAGES, open_character
from tests.benchmarks.harness import purchases
from tests.support.ledgers import checked, do, file_of


def finished(visitor):
    assert "Finish as" in visitor.tap("finish-for-me").question
    return open_character(visitor.answer().character)


@pytest.mark.parametrize("game", GAME_PAGES)
def test_the_preview_saves_nothing_and_is_what_you_get(owner, game):
    preview = owner.start(game).tap("finish-for-me").question
    assert owner.character.ledger == []
    builder = open_character(owner.answer().character)
    assert builder.draft.finished
    assert builder.character.name in preview
    assert all(line.title in preview for line in builder.draft.lines[:-1])


@pytest.mark.parametrize("seed", range(6))
def test_whatever_was_chosen_is_kept_and_one_undo_goes_back(mul, seed):
    dice = Random(seed)
    for step in dice.choices(["skills", "talents", "characteristics", "gear", "motivation"], k=4):
        if offers := purchases(mul.step(step).response.content.decode()):
            mul.send(dice.choice(offers))
    before = mul.character
    builder = finished(mul.step("skills"))
    assert {raw["uid"] for raw in before.ledger} < {line.uid for line in builder.draft.lines}
    assert checked(file_of(builder.character.ledger, **builder.character.play))["legal"]
    assert builder.build.xp_available <= 5
    after = mul.sheet().tap("undo-bulk").character
    assert (after.ledger, after.name, after.play) == (before.ledger, "", before.play)


def test_half_a_career_and_a_name_are_kept(owner):
    owner.start().tap("race-elf").step("career").tap("pick-doctor")
    owner.send("action=details", name="Sefa")
    builder = finished(owner)
    assert (builder.character.name, builder.origin) == ("Sefa", "elf")
    assert "doctor" in builder.build.career
    assert open_character(owner.sheet().tap("undo-bulk").character).wizard.pending == ["doctor"]


def test_iroas_keeps_choices_that_wait_for_an_earlier_step(owner):
    owner.copy("corky", "iroas")
    character = owner.character
    character.ledger = character.ledger[:-1]
    character.save()
    roll = open_character(character).build.wealth_roll
    owner.step("nation").tap("option-thirio").answer()
    assert open_character(owner.character).wizard.pending
    build = finished(owner).build
    assert (build.nation.slug, build.wealth_roll) == ("thirio", roll)


def test_undoing_does_not_roll_the_dice_again(mul):
    rolls = set()
    for _ in range(3):
        rolls.add(finished(mul.step("review")).character.ledger[-1]["pocket_money"])
        mul.sheet().tap("undo-bulk")
    assert len(rolls) == 1


def test_a_change_after_the_preview_is_previewed_again(mul):
    mul.tap("finish-for-me")
    answer = mul.page.select_one("dialog [name=act]")["value"]
    mul.step("skills", "?show=all").tap("buy-cool").send(answer)
    assert "has changed since" in mul.question


def test_the_undo_ends_with_the_next_change(mul):
    finished(mul)
    stale = mul.sheet().act("undo-bulk")
    mul.play("xp").submit("earn", xp=5).sheet()
    assert not mul.page.find(id="undo-bulk")
    assert "has changed since" in mul.send(stale).notice
    assert open_character(mul.character).draft.finished


def test_the_review_hints_and_still_lets_you_finish(owner):
    ranks = ["alchemy", "deception", "vigilance", "cool", "ranged", "perception"]
    owner.start().holds(
        do("race", race="mul"),
        do("career", specialisations=["arcana", "archer"]),
        do("free-ranks", source="career", skills=ranks),
        do("motivation", motivations=["fame"]),
        do("wild-talent", wild_talent="psionic-charge"),
        do("buy", id="bow", item="long-bow"),
    )
    owner.step("talents", "?tree=*&goal=talent:arcana-caster").tap("follow")
    hints = owner.step("review").text(".checklist")
    assert "Arcana Caster lets you cast, but you have no rank in Arcana" in hints
    assert "Long Bow is harder to use without Agility 3" in hints
    assert "no water" in hints
    assert not owner.locked("finish")
    owner.step("gear", "?shelf=adventuring").tap("buy-waterskin")
    assert "no water" not in owner.step("review").text(".checklist")


def test_a_pinned_goal_is_bought_and_a_usable_weapon_is_added(owner):
    owner.start().tap("race-elf").step("career").tap("pick-archer", "pick-doctor")
    owner.step("gear", "?shelf=weapons").tap("buy-lotulis")
    builder = finished(owner.step("talents", "?tree=*&goal=power:farsight:base").tap("pin"))
    assert "farsight" in builder.build.powers
    assert any(each.id and not each.shortfalls for each in builder.sheet.attacks)
    assert "lotulis" in builder.state.equipped


@pytest.mark.parametrize("seed", range(4))
def test_a_shield_stays_in_hand_and_the_weapon_fits_beside_it(mul, seed):
    mul.step("gear", "?shelf=weapons").tap("buy-shield")
    preview = mul.send(f"action=finish-for-me&seed={seed}").question
    mul.answer()
    builder = open_character(mul.character)
    assert builder.state.equipped[0] == "shield"
    assert all(each.id in builder.state.equipped for each in builder.sheet.attacks if each.id)
    assert "Worn and wielded Shield; " in preview


@pytest.mark.parametrize("seed", range(4))
def test_the_preview_tells_the_xp_that_is_left_and_each_choice_that_gives_way(owner, seed):
    owner.start().tap("race-mul").step("career").tap("pick-gladiator", "pick-thug").step("skills")
    owner.tap(*(f"buy-{s}" for s in sorted(open_character(owner.character).build.career_skills)))
    while offers := purchases(owner.response.text):
        owner.send(offers[0])
    before = open_character(owner.character)
    preview = owner.send(f"action=finish-for-me&seed={seed}").question
    after = open_character(owner.answer().character)
    kept = {line.uid: line.priced for line in after.draft.lines}
    changed = [e.priced for e in before.draft.lines[2:] if kept.get(e.uid) != e.priced]
    assert changed
    assert all(f"{each} is dropped" in preview or f"{each} becomes" in preview for each in changed)
    assert "What you chose stays" not in preview
    was, now = before.build.xp_available, after.build.xp_available
    assert (f"XP left {was} → {now}" in preview) == (was != now)
    assert f"Money 500 cp → {owner.sheet().figure('money')}" in preview
