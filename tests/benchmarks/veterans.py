"""Characters with months of play behind them."""

from contextlib import suppress

ENTRIES = 400


def darksun_entry(draft, dice):
    from rules.darksun.engine.creation.entries import inventory, story, training
    from rules.darksun.engine.creation.shop import Shop

    book, build = draft.book, draft.build
    tree, held = dice.choice(build.specialisations), dice.choice([*build.possessions, ""])
    cell = dice.choice(list(book.specialisations[tree].tree.cells))
    return dice.choice(
        [
            story.Award(xp=dice.randint(10, 25), note="A session"),
            story.Money(bits=dice.randint(-300, 900), note="Work and lodging"),
            training.BuySkill(skill=dice.choice(list(book.skills))),
            *[draft.offer_cell(tree, cell).entry] * 2,
            Shop(draft).entry(dice.choice([*book.gear, *book.weapons])),
            dice.choice([inventory.UseUp(id=held), inventory.Sell(id=held, bits=20)]),
        ]
    )


def iroas_entry(draft, dice):
    from rules.iroas.engine.entries import grants

    book, held = draft.book, dice.choice([item.name for item in draft.build.gear] or [""])
    item = dice.choice(list(book.house_items.values()))
    return dice.choice(
        [
            grants.Grant(trait=dice.choice(list(grants.grantable(book))), amount=1),
            grants.GrantGear(name=item.name, wealth=item.wealth, house_item=item.slug),
            grants.Lose(name=held),
        ]
    )


def veteran(character, dice):
    """Play a finished character on, at random, until its ledger is long."""
    from characters.games import open_character
    from rules.engine.problems import Refusal

    draft = open_character(character).draft
    entry = {"darksun": darksun_entry, "iroas": iroas_entry}[character.game]
    while len(draft.lines) < ENTRIES:
        with suppress(Refusal):
            draft = draft.add(entry(draft, dice))
    character.ledger = draft.ledger
    return character
