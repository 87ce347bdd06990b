from tests.support.ledgers import do


def submit(table, visitor):
    return table.page(visitor).tap(f"submit-{visitor.pk}")


def waiting(visitor):
    return [link.text for link in visitor.visit("/parties/").page.select("#waiting a")]


def test_a_review_goes_back_and_forth_and_each_side_sees_what_waits(table, owner, gm):
    assert (waiting(owner), waiting(gm)) == (["Rikka, in The Free: not submitted"], [])
    submit(table, owner)
    assert (waiting(owner), waiting(gm)) == ([], ["Rikka, in The Free: submitted"])
    assert "Write a comment" in table.review(owner).submit("review", "request-changes").notice
    gm.submit("review", "request-changes", comment="Carry <b>less</b> water")
    assert "Your GM asks: Carry <b>less</b> water" in owner.sheet().text("#party-banner")
    assert (waiting(owner), waiting(gm)) == (["Rikka, in The Free: changes requested"], [])
    submit(table, owner)
    table.review(owner).submit("review", "approve")
    assert (waiting(owner), waiting(gm), "Approved" in owner.sheet().text("#party-banner")) == (
        [],
        [],
        True,
    )
    assert table.review(owner).text("#remarks b") == "gm approved it"


def test_the_gm_sees_the_ledger_and_what_is_self_awarded_custom_or_from_outside(table, owner):
    sword = do("custom-item", id="s", name="Sunblade", weapon={"skill": "brawl", "damage": 20})
    owner.holds(do("award", xp=99, note="Trust me"), sword)
    table.award(owner, xp=7, coin="cp")
    concerns = table.review(owner).text("#concerns")
    assert "Self-awarded: 99 XP awarded (Trust me)." in concerns
    assert "The stats of Sunblade are the player's own." in concerns
    assert ("Copied from a sample." in concerns, "7 XP" in concerns) == (True, False)
    assert "Free ranks from your career (Brawl, Brawl, Melee (Light)" in table.gm.text("#ledger")


def test_approval_is_only_for_the_revision_that_the_gm_saw(table, owner, gm):
    table.review(owner)
    owner.sheet().send("action=earn&xp=500")
    gm.submit("private-notes", private="Saving a note redraws the page")
    assert "has changed since you opened" in gm.submit("review", "approve", comment="Fine").notice
    assert (owner.character.seat.status, gm.text("#comment")) == ("unsubmitted", "Fine")
    assert "is approved" in gm.submit("review", "approve").notice


def test_later_changes_are_a_before_and_after_list_to_acknowledge(table, owner, gm):
    table.review(owner).submit("review", "approve")
    table.award(owner, xp=20, coin="cp")
    owner.sheet().tap("more-wounds", "equip-chitin-armour")
    assert waiting(gm) == []
    owner.play("skills").tap("buy-brawl")
    assert waiting(gm) == ["Rikka, in The Free: changed since approval"]
    assert table.review(owner).text("#changes") == "XP left 20 → 5 Added Brawl 3 (15 XP)"
    assert not gm.submit("review", "approve").page.find(id="changes")
    assert waiting(gm) == []


def test_a_draft_can_be_neither_submitted_nor_approved(empty, owner):
    empty.join(owner, "new")
    assert (
        "in the wizard first"
        in empty.page(owner).send(f"action=submit&character={owner.pk}").notice
    )
    assert "still a draft" in empty.review(owner).submit("review", act="action=approve").notice


def test_an_iroas_character_is_reviewed_the_same_way(iroas, owner):
    iroas.review(owner).submit("review", "approve")
    owner.play("grants").submit("grant", trait="stamina", amount=1)
    assert "Stamina 4 → 5 Health 16 → 18" in iroas.review(owner).text("#changes")
    assert "Self-awarded: Grant: Stamina +1." in iroas.gm.text("#concerns")


def test_a_comment_with_an_approval_reaches_the_player(table, owner):
    table.review(owner).submit("review", "approve", comment="Mind the water")
    table.award(owner, xp=20, coin="cp")
    assert "Your GM says: Mind the water" in owner.sheet().text("#party-banner")
    owner.play("skills").tap("buy-brawl")
    table.review(owner).submit("review", "approve", comment="Good choice")
    assert "Your GM says: Good choice" in owner.sheet().text("#party-banner")


def test_the_list_gives_reasons_and_does_not_call_removed_what_is_set_aside(table, owner, fellow):
    table.review(owner).submit("review", "approve")
    table.page(owner).tap(f"give-{fellow.pk}").answer(gift=f"{owner.pk} coin cp", quantity=5)
    table.award(owner, xp=7, coin="cp", note="The arena")
    changes = table.review(owner).text("#changes")
    assert "Added 5 cp spent · Handed over · To Portek" in changes
    assert "Added 7 XP awarded · From a GM · The arena" in changes
    table.gm.submit("review", "approve")
    table.house(extra_xp=20)
    owner.play("log").tap("reopen").answer()
    changes = table.review(owner).text("#changes")
    assert "Added 20 XP awarded · House rule Set aside" in changes
    assert "Removed" not in changes
