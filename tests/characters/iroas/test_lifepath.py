from tests.support.documents import download
from tests.support.ledgers import CORKY, checked
from tests.support.wanderer import steps_of


def options(visitor):
    return [card["id"].removeprefix("card-") for card in visitor.page.select(".card-choice")]


def test_the_home_page_offers_both_games(guest):
    starts = {form["action"] for form in guest.visit("/").page.select("form[action^='/new/']")}
    assert starts >= {"/new/darksun/", "/new/iroas/"}


def test_the_steps_are_the_books_and_each_has_its_url(corky):
    steps = steps_of(corky.character)
    assert [step.title for step in steps[:10]] == [
        *("Nation", "Gender", "Size", "Age", "Early life", "Environment", "Current life"),
        *("Bonus", "Wealth", "Gear"),
    ]
    for step in steps:
        page = corky.step(step.slug).page
        assert corky.url.endswith(f"/{step.slug}/")
        ids = [element["id"] for element in page.select("[id]")]
        assert len(ids) == len(set(ids))
        assert {button["popovertarget"] for button in page.select("[popovertarget]")} <= set(ids)


def test_a_step_cannot_be_skipped(live):
    visitor = live("aspida").step("age")
    assert (visitor.notice, visitor.text("h1")) == (
        "Gender comes first.",
        "Step 1 of 3: Your life Gender",
    )
    assert "Gender comes before Size" in visitor.send("action=step&option=huge").notice


def test_an_option_shows_what_it_gives_and_the_summary_follows(live):
    visitor = live(*CORKY[:2]).step("size")
    assert "+1 Strength +1 Stamina −1 Defense" in visitor.text("#card-huge")
    assert visitor.tap("option-huge").figure("dodge") == "2"
    text = visitor.step("age").tap("option-youth").step("early-life").text("#card-peasant")
    assert "+1 to a physical skill +1 to Archery or Blunt Weapons" in text


def test_only_what_the_nation_allows_is_offered_and_a_thirian_has_a_tribe(live):
    visitor = live("thirio", *CORKY[1:5]).step("environment")
    assert (options(visitor), visitor.text("h1")) == (
        ["bear", "crocodile", "eagle", "wolf"],
        "Step 1 of 3: Your life Tribe",
    )
    assert "not open to someone of Thirio" in visitor.send("action=step&option=city").notice
    assert options(visitor.tap("option-bear").step("current-life")) == [
        "champion",
        "hunter",
        "shaman",
    ]


def test_the_gender_step_takes_pronouns_and_appearance_as_free_text(live):
    visitor = (
        live("aspida", "female wits")
        .step("gender")
        .submit("details", pronouns="they/them", appearance="Tall")
    )
    assert visitor.character.details == {"pronouns": "they/them", "appearance": "Tall"}
    assert visitor.figure("wits") == "2"


def test_a_pick_past_eight_is_locked(live):
    mighty = ("thirio", "male strength", "large", "adult", "peasant ride archery", "bear")
    visitor = live(*mighty, "champion heavy-weapons charm").step("bonus")
    assert "Limit is 8" in visitor.text("#pick-strength")
    assert visitor.try_tap("pick-strength").notice == "Strength cannot pass 8."


def test_going_back_keeps_every_later_choice_that_is_still_legal(corky):
    corky.tap("buy-eternal-torch").step("size").tap("option-small")
    assert corky.question == ""
    assert [raw["do"] for raw in corky.character.ledger] == ["step"] * 8 + ["wealth", "ravdos"]
    assert (corky.figure("health"), corky.figure("wealth")) == ("11", "7")


def test_a_new_nation_asks_again_for_the_rest_and_then_brings_it_all_back(corky):
    corky.tap("trade", "buy-the-wall").step("nation").tap("option-unaligned").answer(
        pick0="medicine"
    )
    assert "Current life: Infantry" in corky.question
    assert "Coast" not in corky.question
    corky.answer()
    assert "Choose your current life again" in corky.text(".step")
    assert corky.figure("wealth") == "roll kept"
    assert "comes before Wealth" in corky.send("action=roll-wealth").notice

    corky.step("current-life").tap("option-pilgrim").answer(pick0="lore")

    assert (corky.figure("wealth"), corky.figure("points"), corky.figure("charisma")) == (
        "6",
        "0",
        "3",
    )
    assert "The Wall" in corky.sheet().text()


def test_the_server_rolls_wealth_once_and_the_sheet_says_so(live):
    visitor = live(*CORKY).step("calculation").tap("roll")
    roll = visitor.character.ledger[-1]["roll"]
    assert visitor.figure("wealth") == str(roll + 1)
    assert "only once" in visitor.send("action=roll-wealth").notice
    assert "only once" in visitor.send("action=type-wealth", roll=6).notice
    assert (
        "cannot be undone"
        in visitor.send(f"action=undo&uid={visitor.character.ledger[-1]['uid']}").notice
    )
    visitor.step("age").tap("option-adult")
    assert f"showed {roll}, rolled by the server" in visitor.sheet().text()


def test_a_typed_roll_is_checked_can_be_corrected_and_the_sheet_says_so(corky):
    corky.step("gear", "?shelf=starter").tap("take-riding-horse").step("calculation")
    assert corky.submit("type-roll", roll=7).notice == "The Wealth die shows 1 to 6."
    assert "Riding Horse" in corky.submit("type-roll", roll=2).question
    assert corky.answer().figure("wealth") == "3"
    assert "showed 2, typed in from a real die" in corky.sheet().text()


def test_review_will_not_finish_an_incomplete_life(live):
    visitor = live(*CORKY).step("review")
    assert visitor.page.select_one(".checklist .error a")["href"] == "../calculation/"
    assert "your Wealth roll" in visitor.try_tap("finish").notice


def test_finishing_closes_creation_and_gives_a_legal_file(corky):
    trade = corky.act("trade")
    assert "1 Ravdoi point unspent" in corky.step("review").text(".checklist")
    assert "creation is closed" in corky.tap("finish").sheet().send(trade).notice
    report = checked(download(corky))
    assert (report["legal"], report["sheet"]["finished"], report["sheet"]["wealth"]) == (
        True,
        True,
        7,
    )


def test_the_sheet_tells_the_history_and_which_steps_gave_each_number(owner):
    owner.copy("corky", "iroas")
    assert owner.text(".history").startswith("You were born in Aspida")
    assert "Strength 4" in owner.text(".attributes li")
    assert "above average" in owner.text(".attributes li")
    assert "Gender: Male +1 Size: Huge +1 Current life: Infantry +1" in owner.text("#why-strength")
    assert "Dexterity × 3, from Age: Youth +3 Size: Huge −1" in owner.text("#why-dodge")
    assert [owner.figure(f"attack-0-{id_}") for id_ in ("hit", "damage", "parry")] == [
        "2d6+4",
        "2d6+4",
        "8",
    ]
