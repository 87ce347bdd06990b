"""The short facts of an item, as the book lists it."""

from functools import lru_cache

from rules.darksun.engine.creation.entries.custom import CUSTOM
from rules.darksun.engine.rulebook import (
    Armour,
    Attachment,
    Item,
    Mount,
    Priced,
    Ratings,
    Rulebook,
    Weapon,
)
from rules.engine.problems import counted
from rules.engine.wording import Fact, mixed_number


def quality_facts(book: Rulebook, qualities: Ratings) -> tuple[Fact, ...]:
    """A GM's own foe may have a quality that these rules lack, which has no term."""
    known = book.qualities
    return tuple(
        Fact(f"{known[slug].name} {rating or ''}".strip(), f"quality-{slug}")
        if slug in known
        else Fact(f"{slug} {rating or ''}".strip())
        for slug, rating in qualities.items()
    )


@lru_cache(maxsize=1024)
def listed_facts(book: Rulebook, goods: Priced) -> tuple[Fact, ...]:
    facts = []
    match goods:
        case Weapon():
            damage = f"Brawn{goods.damage:+}" if goods.adds_brawn else str(goods.damage)
            facts += [Fact(book.skills[goods.skill].name), Fact(f"Damage {damage}", "damage")]
            facts += [Fact(f"Critical {goods.critical}", "critical")] if goods.critical else []
            facts += [Fact(f"{goods.range.title()} range")] if goods.range != "engaged" else []
            facts += [Fact(counted(goods.hands, "hand"))] if goods.hands > 1 else []
        case Armour():
            facts += protection(goods)
        case Mount():
            facts += [Fact(f"Speed {goods.speed}"), Fact(f"Carries {goods.carrying_capacity}")]
        case Attachment():
            facts += [Fact(counted(goods.hard_points, "hard point"), "hard-points")]
    if isinstance(goods, Item):
        facts += quality_facts(book, goods.qualities)
        facts += [Fact(f"Encumbrance {mixed_number(goods.weight)}")] if goods.weight else []
    if not goods.slug.startswith(CUSTOM):
        facts.append(Fact(f"Rarity {goods.rarity}", "rarity"))
    if goods.restricted:
        facts.append(Fact("Restricted", "restricted"))
    return tuple(facts)


def protection(suit: Armour) -> tuple[Fact, ...]:
    return Fact(f"Soak +{suit.soak}", "soak"), Fact(f"Defense {suit.defense}", "defense")
