"""Items as the shop and the sheet describe them."""

from functools import lru_cache

from characters.controls import Control, act, judged
from characters.figures import mixed_number
from characters.wares import Fact
from rules.darksun.engine.items import Loadout, Possession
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
from rules.darksun.engine.sheet import Sheet
from rules.engine.problems import counted


def quality_facts(book: Rulebook, qualities: Ratings) -> tuple[Fact, ...]:
    return tuple(
        Fact(f"{book.qualities[slug].name} {rating or ''}".strip(), f"quality-{slug}")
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
            facts += _protection(goods)
        case Mount():
            facts += [Fact(f"Speed {goods.speed}"), Fact(f"Carries {goods.carrying_capacity}")]
        case Attachment():
            facts += [Fact(counted(goods.hard_points, "hard point"), "hard-points")]
    if isinstance(goods, Item):
        facts += quality_facts(book, goods.qualities)
        facts += [Fact(f"Encumbrance {mixed_number(goods.weight)}")] if goods.weight else []
    facts.append(Fact(f"Rarity {goods.rarity}"))
    if goods.restricted:
        facts.append(Fact("Restricted", "restricted"))
    return tuple(facts)


def owned_facts(sheet: Sheet, held: Possession) -> tuple[Fact, ...]:
    """As it is in its owner's hands, attachments and all."""
    item, attack = held.item, sheet.own_attacks.get(held.id)
    if not held.equippable:
        return listed_facts(sheet.book, item)
    facts = list(_protection(item)) if isinstance(item, Armour) else []
    if attack:
        facts += [Fact(attack.pool.skill.name), Fact(f"Damage {attack.damage.value}", "damage")]
        facts += [Fact(f"Critical {attack.critical.value}", "critical")] if attack.critical else []
    return (*facts, *quality_facts(sheet.book, held.qualities(sheet.book)))


def _protection(suit: Armour) -> tuple[Fact, ...]:
    return Fact(f"Soak +{suit.soak}", "soak"), Fact(f"Defense {suit.defense}", "defense")


def equip_control(loadout: Loadout, held: Possession) -> Control | None:
    if not held.equippable:
        return None
    id_, name, worn = f"equip-{held.id}", held.name, isinstance(held.item, Armour)
    if held.id in loadout.equipped:
        text, note = ("Worn", "take off") if worn else ("Wielded", "put away")
        return Control(id_, act(action="equip", id=held.id), text, name, "chosen", note)
    sends = act(action="equip", id=held.id, on=1)
    control = Control(id_, sends, "Wear" if worn else "Wield", name, "quiet")
    return judged(control, loadout.refusal(held))
