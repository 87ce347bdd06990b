"""Motivation, wild talent, review and the sheet."""

import pytest

from tests.support.documents import download
from tests.support.ledgers import checked


@pytest.fixture
def ready(mul):
    mul.step("motivation").tap("roll").step("wild-talent").tap("pick-psionic-howl")
    return mul.step("review")


def entry(visitor, kind):
    return next(raw for raw in visitor.character.ledger if raw["do"] == kind)


def test_two_motivations_at_most_with_or_without_your_own_words(mul):
    mul.step("motivation").tap("pick-fame").step("motivation").tap("pick-love")
    assert "Two at most" in mul.step("motivation").text("#pick-greed")
    mul.submit("write", text="For the crowd.").tap("pick-fame").step("motivation").tap("pick-love")
    assert entry(mul, "motivation")["text"] == "For the crowd."
    assert mul.step("motivation").submit("write", text="").notice == "You have no motivation now."


def test_the_server_rolls_a_wild_talent(mul, rulebooks):
    mul.step("wild-talent").tap("roll")
    rolled = rulebooks["darksun"].wild_talents[entry(mul, "wild-talent")["wild_talent"]]
    assert mul.notice == f"The dice give you {rolled.name}."


def test_a_written_wild_talent_is_not_replaced_without_asking(mul):
    mul.step("wild-talent").submit("write", title="Dowsing", text="You smell water.")
    assert "for the GM to accept" in mul.step("review").text()
    assert "Dowsing, which you wrote" in mul.step("wild-talent").tap("pick-psionic-howl").question
    assert entry(mul.answer(), "wild-talent")["wild_talent"] == "psionic-howl"


def test_names_are_suggested_by_race(mul, rulebooks):
    mul.step("race").tap("race-dwarf").step("details").tap("name-0")
    assert mul.character.name in rulebooks["darksun"].races["dwarf"].given_names


def test_review_lists_what_is_missing_and_will_not_finish(mul):
    mul.step("free-ranks").tap("drop-career-brawl").step("review")
    links = {link["href"] for link in mul.page.select(".checklist .error a")}
    assert links == {"../free-ranks/", "../motivation/", "../wild-talent/"}
    assert "1 more free rank, a motivation and a wild talent" in mul.try_tap("finish").notice


def test_review_warns_about_unspent_xp(ready):
    warning = "90 XP unspent. Skills and talents can wait, but characteristics cannot."
    assert warning in ready.text(".checklist")


def test_finishing_rolls_the_pocket_money_once_and_closes_creation(ready):
    buy, finish = ready.step("characteristics").act("buy-brawn"), ready.step("review").act("finish")
    ready.send(finish, pocket_money=1000)
    assert ready.response["HX-Redirect"] == f"/characters/{ready.pk}/"
    rolled, ledger = entry(ready, "finish")["pocket_money"], ready.character.ledger
    assert 9 <= rolled <= 90

    ready.send(finish).send(buy).step("skills")

    assert ready.character.ledger == ledger
    assert "creation is closed" in ready.notice
    assert ready.figure("money") == f"{500 + rolled} cp"


def test_the_downloaded_file_is_legal_and_gives_the_same_numbers(ready):
    ready.step("gear", "?shelf=weapons").tap("buy-shield").step("review").tap("finish").sheet()
    report = checked(download(ready))
    assert (report["legal"], report["warnings"], report["sheet"]["finished"]) == (True, [], True)
    assert str(report["sheet"]["melee_defense"]) == ready.figure("melee") == "1"


def test_any_number_on_the_sheet_opens_to_show_its_parts(owner):
    owner.copy("rikka")
    assert "Mul 10 Brawn +4 Toughened +2" in owner.text("#why-wound-threshold")
    assert "Carrikal 3 Brawn +4 Feral Strength +2" in owner.text("#why-attack-0-damage")
    assert "Pocket money +47 cp" in owner.text("#why-money")
    assert "rank 1 (Hardened 1), with Brawn 4 Tireless" in owner.roller("Resilience").text(
        ".sources"
    )


def test_the_sheet_shows_talents_powers_abilities_and_gear(owner):
    text = owner.copy("portek").text()
    for shown in (
        "More Power 1 ( Sense )",
        "Influence Range.",
        "Night Vision",
        "Healing Poultice ×3",
    ):
        assert shown in text


def test_armour_can_be_taken_off_on_the_sheet(owner):
    assert owner.copy("rikka").tap("equip-chitin-armour").figure("soak") == "4"
