from random import Random

import pytest

from characters.actions import previews
from characters.games import GAME_PAGES, open_character
from tests.support.ledgers import do
from tests.support.wanderer import agree, offers, pages


def shown(visitor):
    rows = visitor.page.select("dialog #changes > div")
    return [(e.dt.text, getattr(e.find("del"), "text", ""), e.ins.text) for e in rows]


def compared(visitor, more=()):
    """Previews and then makes purchases of each kind. Returns the kinds."""
    dice, kinds = Random(5), set()
    visitor.sheet().send("action=previews&on=1")
    buying = {
        name for name, each in GAME_PAGES[visitor.character.game].actions.items() if each.buys
    }
    for url in [*more, *pages(visitor)]:
        for name in sorted(offers(visitor.visit(url), dice).keys() & buying):
            if not (found := offers(visitor.visit(url), dice).get(name)):
                continue
            before = open_character(visitor.character)
            agree(visitor.send(**dice.choice(found)), dice, lambda: "would do" in visitor.question)
            if "would do" in visitor.question:
                preview = shown(visitor)
                assert visitor.character.updated_at == before.character.updated_at
                after = open_character(agree(visitor, dice).character)
                assert after.character.revision == before.character.revision + 1
                assert preview == previews.differences(before, after), name
                kinds.add(name)
    return kinds


@pytest.mark.one_database
class TestAPreviewShowsWhatThePurchaseThenDoes:
    def test_in_dark_sun_creation(self, mul):
        mul.holds(do("award", xp=900), do("money", bits=90_000), do("skill", skill="psionics"))
        mul.step("gear", "?shelf=weapons").tap("buy-carrikal")
        path = mul.step("talents", "?tree=*&goal=talent:toughened:2").url
        assert compared(mul, [path]) >= {
            *("characteristic", "skill", "talent", "specialisation", "power", "follow"),
            *("item", "attach", "kit"),
        }

    def test_in_dark_sun_play(self, rikka):
        rikka.holds(do("award", xp=900), do("money", bits=90_000), do("skill", skill="psionics"))
        assert compared(rikka) >= {
            *("skill", "talent", "specialisation", "power", "item", "attach"),
            *("haggle", "haggle-attachment"),
        }

    def test_in_iroas(self, owner):
        character = owner.copy("corky", "iroas").character
        character.ledger = [*character.ledger[:8], character.ledger[8] | {"roll": 6}]
        character.save()
        assert compared(owner) == {"trade", "ravdos", "house-item", "kit"}


def test_armour_is_worn_if_none_is_and_otherwise_carried_as_the_preview_says(rikka):
    rikka.holds(do("money", bits=90_000)).play("shop", "?shelf=armour").tap("previews")
    assert "It is only carried" in rikka.tap("buy-chitin-armour").question
    assert "Soak" not in rikka.question
    worn = open_character(rikka.character).sheet.loadout.worn.id
    rikka.sheet().tap(f"equip-{worn}").play("shop", "?shelf=armour")
    assert "Soak 4 → 6" in rikka.tap("buy-chitin-armour").question
    assert rikka.answer().figure("soak") == "6"
