"""The short facts of gear, ravdoi and lifepath options."""

from functools import lru_cache

from rules.engine.problems import listed
from rules.engine.wording import Fact, signed
from rules.iroas.engine.build import Item
from rules.iroas.engine.rulebook import HouseItem, Option, Ravdos, Rulebook


def item_facts(book: Rulebook, item: Item | HouseItem) -> tuple[Fact, ...]:
    facts = [Fact(f"Wealth {item.wealth}", "wealth")]
    if item.kind == "weapon" and item.skill:
        facts += [
            Fact(book.traits[item.skill].name, f"trait-{item.skill}"),
            Fact(f"Accuracy {signed(item.accuracy)}", "to-hit"),
            Fact(f"Damage {item.damage}d6", "damage"),
        ]
    if item.kind == "armor":
        facts += [Fact(f"Armor {item.rating}", "armor"), Fact(f"Penalty {item.penalty}", "penalty")]
    if item.strength:
        facts.append(Fact(f"Strength {item.strength}", "least-strength"))
    return tuple(facts)


def listed_ravdos_facts(ravdos: Ravdos) -> tuple[Fact, ...]:
    level = Fact(f"Level {ravdos.level}" if ravdos.level else "Any level", "ravdoi")
    return (level, Fact("A boon for each level", "boon")) if ravdos.boons else (level,)


@lru_cache(maxsize=256)
def described(book: Rulebook, ravdos: Ravdos) -> Ravdos:
    """The ravdos, with its level's meaning as its text if the book gives only a name."""
    meaning = dict(enumerate(book.core.level_meanings, 1)).get(ravdos.level or 0, "")
    text = f"{meaning} The book gives only its name: agree the rest with your GM."
    return ravdos if ravdos.text else ravdos.model_copy(update={"text": text})


def gives(book: Rulebook, option: Option, picks: tuple[str, ...] = ()) -> tuple[Fact, ...]:
    amounts = {grant.trait: grant.amount for grant in option.grants}
    given = [(slug, amounts[slug]) for slug in book.traits if slug in amounts]
    given += [(slug, 1) for slug in picks]
    facts = [Fact(f"{signed(n)} {book.traits[slug].name}", f"trait-{slug}") for slug, n in given]
    for pick in () if picks else option.picks:
        names = [book.traits[slug].name for slug in book.pickable[pick] if slug in pick.traits]
        if pick.among:
            name = book.trait_sets[pick.among].name
            names.insert(0, name[0].lower() + name[1:])
        facts.append(Fact(f"+1 to {listed(names, 'or')}"))
    return tuple(facts)
