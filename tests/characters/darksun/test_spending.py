"""Characteristics, skills, talents and psionics."""

from rules.darksun import models
from rules.darksun.engine.rulebook import CHARACTERISTICS
from tests.support.ledgers import MUL


def test_a_purchase_shows_its_price_and_its_undo_shows_the_refund(mul):
    assert "+ 40 XP" in mul.step("characteristics").text("#buy-brawn")
    mul.tap("buy-brawn")
    assert (mul.figure("xp"), mul.figure("wound-threshold")) == ("50", "14")
    assert "40 XP back" in mul.text("#undo-brawn")
    assert mul.tap("undo-brawn").figure("xp") == "90"


def test_what_race_and_career_gave_cannot_be_undone(mul):
    assert not mul.step("characteristics").page.select("[id^=undo-]")
    assert not mul.step("skills", "?show=all").page.select("[id^=undo-]")
    for raw in mul.character.ledger[:2]:
        assert "cannot be undone" in mul.send(f"action=undo&uid={raw['uid']}").notice


def test_a_locked_control_says_why_and_is_refused(mul):
    mul.step("characteristics").tap("buy-brawn", "buy-agility")
    assert "30 XP short" in mul.text("#buy-brawn")
    assert mul.try_tap("buy-brawn").notice == "Brawn 5 costs 50 XP and you have 20 XP."
    assert "Limit is 2" in mul.step("skills").text("#buy-brawl")
    assert "No link yet" in mul.step("talents").text("#cell-gladiator-r2c1")
    assert "Needs Psionics 1" in mul.step("psionics").text("#cell-bind-base")


def test_skills_show_their_dice(mul):
    dice = mul.step("skills", "?show=all").page.select_one("#row-resilience .dice")
    assert dice["aria-label"] == "1 proficiency, 2 ability, 1 boost"


def test_a_tree_draws_every_link_and_tells_its_cells_apart(mul):
    mul.step("talents").tap("cell-gladiator-r1c1")
    assert len(mul.page.select(".tree .link")) == 16
    assert [len(mul.page.select(f".node.{state}")) for state in ("owned", "open", "locked")] == [
        1,
        3,
        11,
    ]


def test_an_undo_offers_to_take_what_depends_on_it(mul):
    mul.step("talents").tap("cell-gladiator-r1c2", "cell-gladiator-r2c2", "cell-gladiator-r1c2")
    assert "Knockdown (10 XP)" in mul.question
    assert "15 XP back" in mul.question
    assert mul.figure("xp") == "75"
    assert mul.answer().figure("xp") == "90"


def test_a_cascade_is_for_the_revision_that_was_previewed(mul):
    mul.step("talents").tap("cell-gladiator-r1c2", "cell-gladiator-r2c2", "cell-gladiator-r1c2")
    confirm = mul.page.select_one("dialog [name=act]")["value"]
    mul.tap("cell-gladiator-r3c2").send(confirm)
    assert "has changed since" in mul.question
    assert "Lethal Blows" in mul.question
    assert mul.figure("xp") == "60"


def test_a_talent_with_a_choice_asks_for_it(mul):
    mul.step("talents", "?tree=%2B").tap("pick-doctor").step("talents", "?tree=doctor")
    mul.tap("cell-doctor-r1c2", "cell-doctor-r2c2")
    assert "Pick 3" in mul.question
    assert "Pick exactly 3 skills." in mul.answer(choice=["nature"]).question
    mul.answer(choice=["nature", "geography", "education"])
    assert "Nature, Geography, Education" in mul.text("#tree-doctor-r2c2")
    assert "+ 5 XP" in mul.step("skills").text("#buy-nature")


def test_an_animal_companion_takes_a_note(mul):
    mul.step("talents", "?tree=%2B").tap("pick-primal").step("talents", "?tree=primal")
    mul.tap("cell-primal-r1c3").answer(note="Nips, a <jhakar>")
    assert "Animal Companion 1 ( Nips, a <jhakar> )" in mul.sheet().text()


def test_a_specialisation_shows_what_it_refunds(mul):
    mul.step("skills", "?show=all").tap("buy-stealth").step("talents", "?tree=%2B")
    assert "30 XP buy Thief refunds 5 XP" in mul.text("#pick-thief")
    assert mul.tap("pick-thief").figure("xp") == "55"


def test_the_psionics_step_sells_the_rank_that_powers_need(mul):
    mul.step("psionics", "?tree=move").tap("buy-psionics", "cell-move-base", "cell-move-r1c1")
    assert "copy of Bind's" in mul.text(".step")
    assert "Move Magnitude (5 XP)" in mul.tap("undo-psionics").question


def test_more_power_says_that_a_bought_power_is_refunded(mul):
    mul.step("talents", "?tree=%2B").tap("pick-psion")
    xp = int(mul.step("psionics", "?tree=move").tap("buy-psionics").figure("xp"))
    mul.tap("cell-move-base").step("talents", "?tree=psion").tap("cell-psion-r1c2")
    assert "Move You have bought this one" in mul.question
    assert mul.question.count("You have bought") == 1
    assert int(mul.answer(choice="move").figure("xp")) == xp - 5


def test_extra_starting_xp_is_an_award_that_review_points_out(mul):
    mul.step("characteristics").submit("award", xp=25, note="House rule")
    assert mul.figure("xp") == "115"
    assert "25 extra starting XP (House rule)." in mul.step("review").text()
    assert mul.character.events.latest("pk").reason == "House rule"


def test_undoing_an_award_promises_no_refund(mul):
    mul.step("characteristics").submit("award", xp=100).tap("buy-brawn", "buy-brawn", "buy-agility")
    mul.tap(mul.page.select_one("#awards .undo")["id"])
    assert "Agility 3 (30 XP)" in mul.question
    assert "back" not in mul.question
    assert mul.answer().figure("xp") == "0"


def test_skills_are_filtered_by_career_ranks_or_characteristic(mul, rulebooks):
    def shown(query):
        rows = mul.step("skills", query).page.select(".skills > li")
        return {row["id"].removeprefix("row-") for row in rows}

    book = rulebooks["darksun"]
    career = {s for each in ("gladiator", "thug") for s in book.specialisations[each].career_skills}
    assert shown("") == shown("?show=career") == shown("?show=nonsense") == career
    assert mul.text(".tabs [aria-current]") == "Career"
    assert shown("?show=all") == set(book.skills)
    assert mul.tap("buy-stealth").text(".tabs [aria-current]") == "All"
    assert shown("?show=owned") == {
        *("brawl", "melee-light", "melee-heavy", "coercion", "streetwise", "resilience", "stealth")
    }
    for slug in CHARACTERISTICS:
        assert shown(f"?show={slug}") == {
            each.slug for each in book.skills.values() if each.characteristic == slug
        }


def test_skills_are_filtered_in_play_too(rikka):
    assert not rikka.play("skills").page.select("#row-arcana")
    assert rikka.play("skills", "?show=all").page.select("#row-arcana")


def test_every_cell_says_what_it_does_with_no_tap(mul, rulebooks):
    book = rulebooks["darksun"]
    for step, tree, count in (("talents", "gladiator", 15), ("psionics", "move", None)):
        nodes = mul.step(step, f"?tree={tree}").page.select(".node")
        assert len(nodes) == (count or len(book.powers[tree].tree.cells))
        assert all(node.select_one(".gist").text.strip() for node in nodes)
    gist = book.talents["toughened"].gist
    assert gist in [each.text for each in mul.step("talents").page.select(".node > .gist")]


def test_a_cell_with_no_gist_shows_the_start_of_its_text(owner, editor, rulebooks):
    talent = rulebooks["darksun"].specialisations["gladiator"].tree.cells["r1c1"].talent
    models.Talent.objects.filter(slug=talent).update(gist="", text="One two three four five six.")
    editor.publish()
    owner.start().holds(*MUL).step("talents")
    assert owner.text("#tree-gladiator-r1c1 > .gist") == "One two three four five …"
