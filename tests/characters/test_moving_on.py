"""The wizard's way: groups, choices that open the next step, and where a draft reopens."""

from importlib import import_module

import pytest
from django.apps import apps

from characters.games import GAME_PAGES
from characters.models import Character
from tests.support.ledgers import CORKY, do, lifepath
from tests.support.visitor import nonce, words

# By game: a first choice, the step that it is on, and the step that it opens.
FIRST = {"darksun": ("race-mul", "race", "career"), "iroas": ("option-aspida", "nation", "gender")}


def at(visitor):
    """The step that is shown, which the address must name too."""
    slug = visitor.page.select_one(".step")["id"].removeprefix("step-")
    assert visitor.url.partition("?")[0].endswith(f"/build/{slug}/")
    return slug


def link(visitor, id_):
    return visitor.page.by_id(id_)["href"].strip("./")


def trail(visitor):
    return [
        (words(each).split(" ,")[0], each["class"]) for each in visitor.page.select(".trail li")
    ]


def reopened(visitor):
    """Where the sheet's link to the wizard leads."""
    return visitor.sheet().page.select_one("main a[href*='build/']")["href"].partition("build/")[2]


@pytest.fixture
def lived(owner):
    """An Iroas character whose lifepath is complete."""
    return owner.start("iroas").holds(*lifepath(*CORKY))


@pytest.mark.parametrize("game", GAME_PAGES)
def test_a_choice_opens_the_next_step_in_the_same_reply(owner, game):
    choice, first, second = FIRST[game]
    owner.start(game).step(first, "?look=thug").tap(choice)
    assert owner.response["Athas-Location"] == f"/characters/{owner.pk}/build/{second}/"
    assert (at(owner), link(owner, "previous")) == (second, first)
    assert choice.partition("-")[2].title() in owner.text(f"#part-{first}")
    assert choice.partition("-")[2].title() in owner.notice
    assert owner.character.left_at == second


@pytest.mark.parametrize("game", GAME_PAGES)
def test_a_plain_form_is_redirected_to_the_next_step(owner, game):
    choice, _, second = FIRST[game]
    act = owner.start(game).act(choice)
    reply = owner.client.post(owner.url, nonce() | {"act": act})
    assert (reply.status_code, at(owner.visit(reply.url))) == (302, second)
    assert choice.partition("-")[2].title() in owner.notice


@pytest.mark.parametrize("game", GAME_PAGES)
def test_no_one_else_can_choose_or_move_a_draft(owner, gm, stranger, game):
    choice, first, second = FIRST[game]
    act = owner.start(game).act(choice)
    before = owner.tap(choice).step(first).character
    for other in (gm, stranger):
        assert other.client.get(before.step_url(second)).status_code == 404
        assert other.client.post(owner.url, nonce() | {"act": act}).status_code == 404
    assert (owner.character.left_at, owner.character.ledger) == (first, before.ledger)


def test_each_dark_sun_choice_moves_on_once_its_step_is_complete(owner):
    assert at(owner.start().tap("race-mul", "pick-gladiator")) == "career"
    assert at(owner.tap("pick-thug")) == "characteristics"
    assert at(owner.tap("buy-brawn")) == "characteristics"
    skills = ("brawl", "brawl", "melee-light", "melee-heavy", "coercion")
    assert at(owner.step("free-ranks").tap(*(f"add-career-{s}" for s in skills))) == "free-ranks"
    assert at(owner.tap("add-career-charm")) == "skills"
    assert at(owner.step("gear").tap("kit-1")) == "motivation"
    assert at(owner.tap("pick-fame")) == "wild-talent"
    assert at(owner.tap("roll")) == "review"
    assert owner.page.select_one(".pager #finish") and not owner.locked("finish")


def test_each_iroas_choice_moves_on_but_not_while_it_asks_a_question(owner):
    assert owner.start("iroas").tap("option-aspida", "option-male").question
    assert at(owner) == "gender"
    assert at(owner.answer(pick0="strength")) == "size"
    owner.holds(*lifepath(*CORKY)[2:7])
    assert at(owner.step("bonus").tap("pick-charisma")) == "calculation"
    assert at(owner.tap("roll")) == "gear"
    assert at(owner.tap("kit-1")) == "review"
    assert owner.page.select_one(".pager #finish") and not owner.locked("finish")


def test_a_refusal_stays_on_its_step(mul):
    mul.step("motivation").send("action=motivation&motivation=nothing&add=1")
    assert (mul.response.status_code, at(mul)) == (409, "motivation")
    mul.step("career").send("action=career&pick=thug")  # this step is done, and the next is not
    assert (mul.response.status_code, at(mul)) == (409, "career")


def test_a_question_stays_and_its_answer_moves_on(mul):
    assert mul.step("career").tap("pick-thief-1").question
    assert at(mul) == "career"
    assert at(mul.answer()) == "characteristics"


def test_typed_text_never_moves_on(mul):
    assert at(mul.step("motivation").submit("write", text="For the crowd.")) == "motivation"
    mul.step("wild-talent").submit("write", title="Dowsing", text="You smell water.")
    assert at(mul) == "wild-talent"
    assert [raw["do"] for raw in mul.character.ledger[-2:]] == ["motivation", "wild-talent"]


def test_a_typed_die_never_moves_on(lived):
    assert lived.step("calculation").submit("type-roll", roll=6).figure("wealth") == "7"
    assert at(lived) == "calculation"


def test_a_changed_race_stays_when_the_career_is_already_chosen(mul):
    assert at(mul.step("race").tap("race-dwarf")) == "race"
    assert "Dwarf" in mul.text("#part-race")


def test_a_changed_size_stays_when_the_age_is_already_chosen(lived):
    assert at(lived.step("size").tap("option-small")) == "size"
    assert "Small" in lived.text("#part-size")


def test_every_address_that_a_step_ever_had_still_opens_it(mul):
    slugs = "race career free-ranks characteristics skills talents psionics motivation wild-talent"
    for slug in [*slugs.split(), "gear", "details", "review"]:
        assert at(mul.step(slug)) == slug
    mul.start("iroas").holds(*lifepath(*CORKY), do("wealth", roll=3))
    for slug in [*(raw["step"] for raw in lifepath(*CORKY)), "calculation", "gear", "review"]:
        assert at(mul.step(slug)) == slug


def test_dark_suns_trail_has_a_stop_for_each_group_which_opens_at_what_is_left(mul):
    assert trail(mul.step("skills")) == [
        ("Race and career", "done"),
        *((each, "open") for each in ("Characteristics", "Skills", "Talents and powers")),
        *((each, "open") for each in ("Gear", "Story")),
    ]
    assert mul.text("h1") == "Step 3 of 6: Skills Buy ranks"
    assert mul.text("#parts") == "Free ranks 6 of 6 placed Buy ranks"
    mul.holds(do("motivation", motivations=["fame"])).step("free-ranks")
    assert mul.text(".trail [aria-current]") == "Skills"
    assert [each["href"].strip("./") for each in mul.page.select(".trail a")] == [
        *("race", "characteristics", "skills", "talents", "gear", "wild-talent")
    ]


def test_iroass_trail_has_three_stops_and_a_part_is_locked_until_it_is_reached(owner):
    owner.start("iroas").tap("option-aspida")
    assert trail(owner) == [
        ("Your life", "open"),
        ("Wealth and gear", "locked"),
        ("Name and finish", "open"),
    ]
    assert [each["id"] for each in owner.page.select("#parts a")] == ["part-nation", "part-gender"]
    assert len(owner.page.select("#parts > span")) == 6
    assert not owner.page.select("#next, #finish")


def test_next_and_back_pass_over_optional_steps_which_their_group_still_offers(mul):
    for before, optional, after in (
        ("talents", "psionics", "gear"),
        ("wild-talent", "details", "review"),
    ):
        assert (link(mul.step(before), "next"), link(mul, f"part-{optional}")) == (after, optional)
        assert link(mul.step(after), "previous") == before
        assert (link(mul.step(optional), "previous"), link(mul, "next")) == (before, after)


def test_a_psion_is_not_led_past_psionics(mul):
    mul.holds(do("skill", skill="psionics"))
    assert link(mul.step("talents"), "next") == link(mul.step("gear"), "previous") == "psionics"


def test_a_draft_reopens_at_the_step_and_tab_last_visited(mul):
    before = mul.character
    assert reopened(mul.step("talents", "?tree=thug")) == "talents/?tree=thug"
    assert reopened(mul.step("characteristics")) == "characteristics/"
    assert reopened(mul.step("gear", f"?q={'a' * 300}")) == "gear/"
    assert reopened(mul.step("nowhere")) == "gear/"
    after = mul.character
    assert (after.stamp, after.revision) == (before.stamp, before.revision)
    mul.step("skills", "?show=all")
    for page in ("/", "/characters/"):
        assert mul.visit(page).page.select("a[href$='build/skills/?show=all']")
    assert mul.play("skills").url.endswith("/build/skills/?show=all")


@pytest.mark.every_database
def test_an_iroas_draft_reopens_where_it_was_left_unless_that_step_is_now_locked(lived):
    lived.holds(do("wealth", roll=3))
    assert reopened(lived.step("gear", "?shelf=starter")) == "gear/?shelf=starter"
    Character.objects.update(ledger=lived.character.ledger[:2])
    assert reopened(lived) == "nation/"


@pytest.mark.every_database
def test_the_migration_keeps_the_step_that_the_wizards_state_held(mul):
    Character.objects.update(wizard={"step": "talents", "previews": True}, left_at="")
    import_module("characters.migrations.0007_left_at").keep_the_step(apps, None)
    assert reopened(mul) == "talents/"
    assert mul.step("talents").tap("cell-gladiator-r1c1").question  # previews are still on
