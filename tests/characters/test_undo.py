from collections import Counter
from random import Random

import pytest

from characters.forms import DICE
from characters.games import game_of, open_character
from rules.engine import undo
from tests.support.ledgers import do
from tests.support.visitor import nonce
from tests.support.wanderer import agree, offers, pages

# Each is its own undo, or is one.
NOT_UNDONE = {"undo", "undo-bulk", "undo-hurt", "previews", "details", "explain", "finish", "pin"}


def state(visitor):
    builder = open_character(visitor.character)
    character = builder.character
    # A draft keeps itself in order.
    ledger = character.ledger if builder.draft.finished else sorted(character.ledger, key=uid)
    play = {key: each for key, each in character.play.items() if each and key != undo.RECORDS}
    return (
        ledger,
        play,
        character.name,
        character.details,
        builder.wizard.pending,
        game_of(builder).comparer.numbers(builder),
    )


def uid(raw):
    return raw["uid"]


def undo_for(visitor, before):
    """What the site offers for taking back the last tap."""
    now = visitor.character
    if now.revision != before.revision and "bulk" in now.wizard:
        return f"action=undo-bulk&of={now.revision}"
    last = undo.latest(now.play)
    new = [raw for raw in now.ledger if uid(raw) not in map(uid, before.ledger)]
    if new and open_character(now).draft.line(uid(new[0])).entry.undoable:
        return f"action=undo&uid={uid(new[0])}"
    if last and last not in before.play.get(undo.RECORDS, ()):
        return f"action=undo-hurt&id={last['id']}"
    return None


def wander(visitor, seed, rounds):
    """Does, undoes and does again each action on offer, a few times. Returns those undone."""
    dice, undone = Random(seed), Counter()
    for _ in range(rounds):
        for url in pages(visitor):
            found = offers(visitor.visit(url), dice)
            for name in sorted(found.keys() - NOT_UNDONE):
                if undone[name] >= 2:
                    continue
                fields, before, was = dice.choice(found[name]), visitor.character, state(visitor)
                agree(visitor.send(**fields), dice)
                if undo := undo_for(visitor, before):
                    visitor.client.post(before.get_absolute_url(), nonce() | {"act": undo})
                    assert state(visitor) == was, name
                    undone[name] += 1
                    if name not in ("reopen", "finish-for-me", "step"):
                        agree(visitor.send(**fields), dice)
    return set(undone)


@pytest.fixture
def seeded(monkeypatch):
    dice = Random(0)
    for name in ("choice", "randint", "getrandbits", "sample"):
        monkeypatch.setattr(DICE, name, getattr(dice, name))


@pytest.mark.one_database
@pytest.mark.usefixtures("seeded")
class TestDoThenUndoGivesTheSameCharacter:
    def test_in_dark_sun_play(self, rikka):
        fruit = do("buy", id="fruit", item="healing-fruit", quantity=9, paid=0)
        rikka.holds(do("award", xp=900), do("money", bits=90_000), fruit)
        rikka.send("action=track&track=wounds&by=9").send("action=track&track=strain&by=9")
        assert wander(rikka, 1, 2) >= {
            *("track", "hit", "injury", "heal", "end-encounter", "use", "sell", "damage"),
            *("skill", "talent", "specialisation", "earn", "grant", "money", "item", "haggle"),
            *("write", "attach", "detach", "reopen"),
        }

    def test_in_dark_sun_creation(self, mul):
        mul.step("gear", "?shelf=weapons").tap("buy-carrikal")
        mul.step("talents").tap("cell-gladiator-r1c1")
        assert wander(mul, 2, 1) >= {
            *("finish-for-me", "characteristic", "skill", "talent", "item", "award", "career"),
            "kit",
        }

    def test_in_iroas_play(self, owner):
        assert wander(owner.copy("corky", "iroas"), 3, 3) >= {
            *("hit", "track", "grant", "grant-ravdos", "house-item", "lose", "reopen"),
            *("write-weapon", "write-armor"),
        }

    def test_in_iroas_creation(self, owner):
        character = owner.copy("corky", "iroas").character
        character.ledger = [*character.ledger[:8], character.ledger[8] | {"roll": 6}]
        character.save()
        assert wander(owner, 4, 1) >= {"finish-for-me", "step", "trade", "house-item", "kit"}


def undo_last(visitor, kind):
    raw = next(each for each in reversed(visitor.character.ledger) if each["do"] == kind)
    return visitor.play("log").tap(f"undo-{raw['uid']}")


def wounds(visitor):
    return visitor.sheet().text("#meter-wounds b")


def armour(visitor):
    return open_character(visitor.character).sheet.loadout.worn.id


@pytest.mark.parametrize("price", [0, 50])
def test_armour_that_was_sold_or_dropped_comes_back_worn(rikka, price):
    worn = armour(rikka)
    rikka.play("inventory").tap(f"sell-{worn}").answer(amount=price, coin="cp")
    assert rikka.sheet().figure("soak") == "4"
    rikka.tap(*["more-wounds"] * 12)
    assert "Soak: 6" in undo_last(rikka, "sell").notice
    assert (rikka.sheet().figure("soak"), wounds(rikka)) == ("6", "12")


def test_armour_that_comes_back_leaves_a_newer_suit_on(rikka):
    rikka.play("inventory").tap(f"sell-{armour(rikka)}").answer(amount=0, coin="cp")
    rikka.play("shop", "?shelf=armour").tap("buy-heavy-robes")
    assert "It is only carried" in undo_last(rikka, "sell").notice
    assert armour(rikka).startswith("heavy-robes")


def test_undoing_a_healing_fruit_brings_back_its_wounds_and_keeps_later_ones(rikka):
    rikka.holds(do("buy", id="fruit", item="healing-fruit", paid=0))
    assert wounds(rikka.send("action=track&track=wounds&by=12").tap("use-fruit")) == "7"
    rikka.tap("more-wounds")
    assert wounds(undo_last(rikka, "use-up")) == "13"
    assert wounds(rikka.tap("use-fruit")) == "8"  # it is the day's first again
    assert wounds(rikka.tap("undo-hurt", "undo-hurt", "undo-hurt")) == "0"


def test_undoing_the_end_of_an_encounter_brings_back_conditions_beside_newer_ones(rikka):
    rikka.tap("condition-staggered", "end-encounter").answer(skill="-")
    rikka.tap("condition-disoriented", "undo-hurt")
    assert sorted(rikka.character.play["conditions"]) == ["disoriented", "staggered"]


def test_undoing_a_new_session_brings_back_what_was_eaten(rikka):
    rikka.holds(do("buy", id="fruit", item="healing-fruit", paid=0))
    rikka.tap("use-fruit", "new-session").answer().tap("undo-hurt")
    assert rikka.character.play["eaten"] == {"healing-fruit": 1}


@pytest.mark.parametrize("taps_between", [0, 12])
def test_undoing_an_earlier_sessions_fruit_leaves_this_sessions_count(rikka, taps_between):
    rikka.holds(do("buy", id="fruit", item="healing-fruit", quantity=3, paid=0))
    first = rikka.send("action=track&track=wounds&by=15").tap("use-fruit").character.ledger[-1]
    rikka.tap("new-session").answer().tap("use-fruit", *["more-strain"] * taps_between)
    rikka.play("log").tap(f"undo-{first['uid']}")
    assert "It heals 4 wounds" in rikka.sheet().tap("use-fruit").notice


def test_undoing_the_strain_for_pips_lets_them_be_spent_again(rikka, loaded):
    loaded(0)
    fell = rikka.dice("add-psionic=1").tap("roll").character.rolls.get()
    assert "for 1 strain" in rikka.send(f"action=spend&roll={fell.pk}", pip0="success").notice
    again = rikka.sheet().tap("undo-hurt").character.rolls.get()
    assert (again.result, again.summary) == (fell.result, fell.summary)
    assert not rikka.character.play.get("strain")


def test_the_trackers_undo_asks_before_it_drops_a_later_entry(rikka):
    rikka.tap("injury").answer(injury="gruesome-injury", characteristic="brawn")
    rikka.play("xp").submit("grant", rating="characteristic brawn", amount=3)
    assert "Grant: Brawn +3" in rikka.sheet().tap("undo-hurt").question
    assert rikka.answer().figure("brawn") == "4"


def test_a_record_from_the_first_release_is_still_undone(rikka):
    character = rikka.character
    character.play |= {"wounds": 5, "hurts": [{"id": "a", "words": "+3", "before": {"wounds": 2}}]}
    character.save()
    assert wounds(rikka.sheet().tap("undo-hurt")) == "2"


@pytest.fixture
def advised(mul):
    return mul.tap("finish-for-me").answer().sheet()


@pytest.mark.every_database
def test_going_back_to_a_draft_names_what_was_played_and_can_itself_be_taken_back(advised):
    advised.send("action=details", notes="Owes Tithian").tap("more-wounds", "condition-staggered")
    played = state(advised)
    assert not advised.page.find(id="bulk")
    question = advised.play("log").tap("undo-bulk").question
    assert "Wounds: 1 of" in question
    assert "You are staggered" in question
    assert state(advised) == played
    draft = advised.answer().character
    assert (draft.play.get("wounds"), draft.details) == (None, {"notes": "Owes Tithian"})
    assert advised.step("review").text("#undo-bulk").startswith("Redo")
    assert state(advised.tap("undo-bulk")) == played


@pytest.mark.every_database
def test_a_duplicate_never_offers_its_originals_undo(advised):
    advised.client.post(f"/characters/{advised.pk}/duplicate/", {"nonce": "1"})
    advised.pk = advised.character.owner.characters.latest("created_at").pk
    for _ in range(advised.character.owner.characters.earliest("created_at").revision + 1):
        assert not advised.sheet().page.find(id="bulk")
        advised.play("xp").submit("earn", xp=5)


def test_an_undo_that_took_others_with_it_can_be_taken_back_and_keeps_later_wounds(rikka):
    rikka.play("xp").submit("earn", xp=30)
    rikka.play("skills", "?show=all").tap("buy-cool", "buy-stealth")
    ledger = rikka.character.ledger
    undo_last(rikka, "award").answer().sheet().tap("more-wounds")
    assert "Undid 30 XP awarded and 2 more" in rikka.play("log").text("#bulk")
    assert (rikka.tap("undo-bulk").character.ledger, wounds(rikka)) == (ledger, "1")


def test_a_path_that_was_bought_is_undone_as_one_with_its_goal(rikka):
    rikka.holds(do("award", xp=500)).play("talents", "?tree=*&goal=cell:gladiator:r4c1").tap("pin")
    before = state(rikka)
    assert len(rikka.tap("follow").character.ledger) > len(before[0]) + 1
    assert state(rikka.tap("undo-bulk")) == before


def test_finishing_again_keeps_what_was_equipped_in_play_and_what_was_meanwhile(rikka):
    rikka.tap("equip-chitin-armour").play("shop", "?shelf=armour").tap("buy-heavy-robes")
    robes = armour(rikka)
    rikka.play("log").tap("reopen").answer()
    rikka.step("gear", "?shelf=owned").tap("equip-shield").step("review").tap("finish")
    assert rikka.character.play["equipped"] == ["carrikal", robes]
