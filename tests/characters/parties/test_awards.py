"""Undoing an award that is old, or whose receiver is away."""

import pytest

from tests.support.visitor import nonce


@pytest.fixture
def awarded(table, owner, fellow):
    """Both have 500 XP from the GM, and Rikka is approved."""
    table.review(owner).submit("review", "approve")
    table.award(owner, fellow, xp=500, coin="cp")
    return table


def undo(table):
    return table.page(table.gm).tap(f"undo-award-{table.party.awards.get().pk}").notice


def post(visitor, what):
    visitor.client.post(f"/characters/{visitor.pk}/{what}/", nonce())


def test_the_first_of_many_awards_can_be_undone(awarded, owner):
    first = awarded.party.awards.get().pk
    for _ in range(5):
        awarded.award(owner, xp=1, coin="cp")
    awarded.page(awarded.gm, awarded.gm.page.find(id="earlier-awards")["href"])
    awarded.gm.tap(f"undo-award-{first}")
    assert owner.sheet().figure("xp") == "5"


def test_a_deleted_character_comes_back_without_the_award(awarded, owner):
    post(owner, "delete")
    assert undo(awarded) == "Undid 500 XP awarded for Rikka and Portek."
    post(owner, "restore")
    assert owner.sheet().figure("xp") == "0"
    assert "Approved" in awarded.card(awarded.gm, owner)


def test_one_that_had_spent_it_comes_back_waiting_for_the_gm_who_can_still_undo(awarded, owner):
    owner.play("skills", "?show=all").tap("buy-cool")
    awarded.review(owner).submit("review", "approve")
    post(owner, "delete")
    assert "Rikka is deleted, and had already used it" in undo(awarded)
    post(owner, "restore")
    assert "Changed since approval" in awarded.card(awarded.gm, owner)
    assert "was undone, but is still here: 500 XP" in awarded.review(owner).text("#concerns")
    owner.play("log").tap(f"undo-{owner.character.ledger[-1]['uid']}")
    assert undo(awarded) == "Undid 500 XP awarded for Rikka."


@pytest.mark.every_database
def test_one_that_was_out_of_the_party_returns_with_an_award_that_can_be_undone(awarded, owner):
    awarded.page(owner, "members/").tap(f"withdraw-{owner.pk}").answer()
    undo(awarded)
    awarded.page(owner).tap("bring").answer(character=owner.pk)
    assert "Self-awarded" not in awarded.review(owner).text("#concerns")
    undo(awarded)
    assert (owner.sheet().figure("xp"), awarded.party.awards.count()) == ("0", 0)


def test_another_partys_gm_is_told_who_gave_it(awarded, owner, stranger):
    awarded.page(owner, "members/").tap("leave").answer()
    second = type(awarded)(stranger, "darksun")
    second.join(owner)
    assert "From gm, but not among this party's" in second.review(owner).text("#concerns")
