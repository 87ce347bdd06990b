"""Race, career, free ranks, and moving between steps."""

from characters.darksun.wizard import STEPS


def test_a_step_that_is_not_reached_sends_you_to_the_one_that_comes_first(owner):
    owner.start().step("skills")
    assert owner.url.endswith("/race/")
    assert owner.notice == "Race comes first."
    assert owner.tap("race-elf").step("review").url.endswith("/career/")


def test_every_step_has_its_own_url_and_says_what_it_is_for(mul):
    for step in STEPS:
        mul.step(step.slug)
        assert mul.url.endswith(f"/{step.slug}/")
        assert step.title in mul.text("h1")
        assert mul.text(".lede")
        assert (mul.figure("xp"), mul.figure("money"), mul.figure("soak")) == ("90", "500 cp", "3")


def test_every_word_that_offers_an_explanation_has_one(mul):
    pages = [lambda slug=step.slug: mul.step(slug) for step in STEPS]
    pages += [lambda: mul.step("gear", "?q=a"), lambda: mul.copy("portek")]
    for open_page in pages:
        page = open_page().page
        ids = [element["id"] for element in page.select("[id]")]
        assert len(ids) == len(set(ids))
        assert {button["popovertarget"] for button in page.select("[popovertarget]")} <= set(ids)


def test_races_compare_side_by_side(owner):
    assert "Half-Giant 4 2 1 2 2 1 18 12 80" in owner.start().text(".compare")


def test_the_first_specialisation_is_saved_and_can_be_dropped(owner):
    owner.start().tap("race-mul").step("career").tap("pick-thug")
    assert "Thug and …" in owner.step("career").text("#your-career")
    assert "Brawl shared" in owner.text("#card-gladiator")
    assert not owner.tap("pick-thug").page.find(id="your-career")


def test_two_specialisations_show_their_trees_and_shared_skills(mul):
    career = mul.step("career").page.find(id="your-career")
    assert [tree["aria-label"] for tree in career.select(".tree")] == [
        "Gladiator tree",
        "Thug tree",
    ]
    assert [chip.button.text for chip in career.select(".shared")] == ["Brawl"]


def test_any_tree_can_be_seen_before_it_is_picked(mul):
    assert "Animal Companion" in mul.step("career", "?look=primal").text("#card-primal .tree")


def test_free_ranks_say_why_they_are_locked(mul):
    assert "Twice at most" in mul.text("#add-career-brawl")
    assert "Once only" in mul.text("#add-career-coercion")
    assert "All placed" in mul.text("#add-career-charm")
    assert mul.try_tap("add-career-charm").notice == "You get only 6 free ranks from your career."
    assert not mul.tap("drop-career-brawl").locked("add-career-charm")


def test_a_human_places_racial_ranks_outside_the_career(mul):
    mul.step("race").tap("race-human").step("free-ranks")
    assert not mul.page.find(id="add-versatile-brawl")
    assert "2 of 2 placed" in mul.tap("add-versatile-cool", "add-versatile-riding").text(
        "#source-versatile"
    )


def test_a_free_rank_takes_the_place_of_a_bought_one_after_asking(mul):
    mul.tap("drop-career-coercion").step("skills").tap("buy-charm", "buy-charm")
    assert "Charm 2 (10 XP)" in mul.step("free-ranks").tap("add-career-charm").question
    assert mul.answer().figure("xp") == "80"


def test_a_change_of_race_previews_the_loss_and_keeps_the_rest(mul):
    mul.step("characteristics").tap("buy-brawn", "buy-agility").step("gear").tap("buy-club")
    before = mul.character.ledger

    mul.step("race").tap("race-thri-kreen")

    assert "Agility 3 (30 XP)" in mul.question
    assert mul.character.ledger == before
    mul.answer()
    assert (mul.figure("brawn"), mul.figure("xp"), mul.figure("money")) == ("3", "20", "485 cp")


def test_a_change_of_career_previews_the_loss(mul):
    mul.step("talents", "?tree=thug").tap("cell-thug-r1c2").step("career").tap("pick-thief-1")
    assert "A free rank of Coercion" in mul.question
    assert "Intimidating (5 XP)" in mul.question
    assert "Gladiator and Thief" in mul.answer().text("#your-career")


def test_a_change_of_race_previews_a_purchase_that_would_cost_more(mul):
    mul.step("characteristics").tap("buy-agility").step("race").tap("race-elf")
    assert "Agility 3 (30 XP) becomes Agility 4 (40 XP)" in mul.question


def test_a_bought_specialisation_that_joins_the_career_is_refunded(mul):
    mul.step("talents", "?tree=%2B").tap("pick-thief").step("career").tap("pick-thief-1")
    assert "Thief joins your career, and its 30 XP come back" in mul.question
    assert mul.answer().figure("xp") == "90"
