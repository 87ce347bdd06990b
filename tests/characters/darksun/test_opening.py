"""Race, career, free ranks, and moving between steps."""

from collections import Counter

from characters.darksun.wizard import STEPS
from characters.games import open_character
from tests.support.ledgers import do, opening
from tests.support.visitor import nonce


def careers(visitor, selector):
    return [e["id"].removeprefix("card-") for e in visitor.page.select(f"{selector} > .cards > li")]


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
    pages += [lambda: mul.step("skills", "?show=all"), lambda: mul.step("gear", "?shelf=weapons")]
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
    assert "Twice at most" in mul.step("free-ranks").text("#add-career-brawl")
    assert "Once only" in mul.text("#add-career-coercion")
    assert "All placed" in mul.text("#add-career-charm")
    assert mul.try_tap("add-career-charm").notice == "You get only 6 free ranks from your career."
    assert not mul.tap("drop-career-brawl").locked("add-career-charm")


def test_a_human_places_racial_ranks_outside_the_career(mul):
    mul.step("race").tap("race-human").step("free-ranks")
    assert not mul.page.find(id="add-versatile-brawl")
    assert len(mul.page.select("#source-versatile > .skills > li")) == 6
    assert mul.page.select("#more-versatile:not([open]) .skills > li")
    mul.tap("add-versatile-cool", "add-versatile-riding").step("free-ranks")
    assert "2 of 2 placed" in mul.text("#source-versatile")


def test_a_free_rank_takes_the_place_of_a_bought_one_after_asking(mul):
    mul.step("free-ranks").tap("drop-career-coercion").step("skills").tap("buy-charm", "buy-charm")
    assert "Charm 2 (10 XP)" in mul.step("free-ranks").tap("add-career-charm").question
    assert mul.answer().figure("xp") == "80"


def test_a_change_of_race_previews_the_loss_and_keeps_the_rest(mul):
    mul.step("characteristics").tap("buy-brawn", "buy-agility")
    mul.step("gear", "?shelf=weapons").tap("buy-club")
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
    assert "Gladiator and Thief" in mul.answer().step("career").text("#your-career")


def test_a_change_of_race_previews_a_purchase_that_would_cost_more(mul):
    mul.step("characteristics").tap("buy-agility").step("race").tap("race-elf")
    assert "Agility 3 (30 XP) becomes Agility 4 (40 XP)" in mul.question


def test_a_bought_specialisation_that_joins_the_career_is_refunded(mul):
    mul.step("talents", "?tree=%2B").tap("pick-thief").step("career").tap("pick-thief-1")
    assert "Thief joins your career, and its 30 XP come back" in mul.question
    assert mul.answer().figure("xp") == "90"


def test_specialisations_that_suit_the_race_come_first_and_the_rest_are_folded(owner, rulebooks):
    for race, likely, unlikely in (("half-giant", "gladiator", "arcana"), ("elf", "thief", "thug")):
        owner.start().tap(f"race-{race}")
        first, rest = careers(owner, ".step"), careers(owner, "#more-careers:not([open])")
        assert (len(first), likely in first, unlikely in rest) == (6, True, True)
        assert sorted(first + rest) == sorted(rulebooks["darksun"].specialisations)
    assert careers(owner.step("career", "?look=thug"), "#more-careers[open]") == rest
    assert not careers(owner.tap("pick-thief", "pick-thug").step("career"), ".step")
    assert "Change a specialisation" in owner.text("#more-careers")


def test_free_ranks_are_spread_for_every_race_around_those_already_placed(owner, rulebooks):
    for race in rulebooks["darksun"].races:
        owner.start().holds(*opening(race, "gladiator", "thug", "charm"))
        before = owner.character.ledger
        build = open_character(owner.step("free-ranks").tap("spread-ranks").character).build
        placed = {source: len(skills) for source, skills in build.free_ranks.items()}
        assert Counter(placed) == Counter(build.free_rank_counts()), race
        assert "charm" in build.free_ranks["career"]
        assert build.xp_available == build.race.xp
        assert owner.url.endswith("/skills/")
        assert owner.text("#bulk").startswith("Placed for you: ")
        assert owner.tap("undo-bulk").character.ledger == before


def test_spreading_keeps_bought_ranks(owner):
    owner.start().holds(*opening("mul", "gladiator", "thug"), *[do("skill", skill="brawl")] * 2)
    build = open_character(owner.step("free-ranks").tap("spread-ranks").character).build
    assert (build.ranks["brawl"], build.xp_available) == (2, 75)
    assert "free-ranks" not in build.missing()


def test_only_the_owner_spreads_free_ranks_and_only_while_some_are_left(mul, gm, stranger):
    act = mul.step("free-ranks").tap("drop-career-brawl").act("spread-ranks")
    for other in (gm, stranger):
        assert other.client.post(mul.url, nonce() | {"act": act}).status_code == 404
    assert not mul.tap("spread-ranks").step("free-ranks").page.select("#spread-ranks")
    assert "Your free ranks are all placed." in mul.send(act).notice
