"""An adversary's stat block, whose every pool can be rolled."""

from functools import lru_cache
from typing import NamedTuple

from characters.darksun.display.rows import AttackRow, ShownPool, attack_row, shown_pool
from rules.darksun.engine.dice.adversaries import Foe
from rules.darksun.engine.rulebook import CHARACTERISTICS, Adversary, Rulebook
from rules.darksun.facts import quality_facts
from rules.engine.catalog import Named
from rules.engine.wording import Fact


class StatBlock(NamedTuple):
    adversary: Adversary
    ratings: tuple[tuple[str, int], ...]
    facts: tuple[Fact, ...]
    attacks: tuple[AttackRow, ...]
    skills: tuple[ShownPool, ...]
    untrained: tuple[ShownPool, ...]
    abilities: tuple[tuple[Named, int | None], ...]


@lru_cache(maxsize=256)
def stat_block(book: Rulebook, adversary: Adversary, page: str, number: int = 1) -> StatBlock:
    """`page` is the URL of the dice page, to which each pool links."""
    foe = Foe(book, adversary, number)
    query: dict[str, object] = {"foe": adversary.slug}
    query |= {"group": foe.size} if foe.size > 1 else {}
    attacks = []
    for attack, line in zip(foe.attacks.values(), adversary.attacks, strict=True):
        pool = shown_pool(attack.name, attack.pool, page, **query, attack=attack.id)
        row = attack_row(book, f"{adversary.slug}-{attack.id}", attack, pool, "")
        more = (Fact(f"Empowered: {f.words}", f.term) for f in quality_facts(book, line.empowered))
        attacks.append(row._replace(facts=(*row.facts, *more)))
    pools = {
        slug: shown_pool(f"{p.skill.name} {p.rank or ''}".strip(), p, page, **query, skill=slug)
        for slug, p in foe.pools.items()
    }
    talents = [(book.talents[slug], rank) for slug, rank in adversary.talents.items()]
    return StatBlock(
        adversary=adversary,
        ratings=tuple((CHARACTERISTICS[s], n) for s, n in adversary.characteristics.items()),
        facts=_facts(foe),
        attacks=tuple(attacks),
        skills=tuple(pool for slug, pool in pools.items() if slug in adversary.skills),
        untrained=tuple(pool for slug, pool in pools.items() if slug not in adversary.skills),
        abilities=(*talents, *((each, None) for each in adversary.abilities.values())),
    )


def _facts(foe: Foe) -> tuple[Fact, ...]:
    it = foe.adversary
    each = f" ({it.wounds} each)" if foe.size > 1 else ""
    facts = [
        (True, f"Soak {it.soak}", "soak"),
        (True, f"Wounds {foe.wounds}{each}", "wound-threshold"),
        (it.strain, f"Strain {it.strain}", "strain-threshold"),
        (True, f"Defense {it.melee_defense} melee, {it.ranged_defense} ranged", "defense"),
        (it.magic_defense, f"Magic defense {it.magic_defense}", ""),
        (it.psionic_defense, f"Psionic defense {it.psionic_defense}", ""),
        (it.silhouette is not None, f"Silhouette {it.silhouette}", "silhouette"),
    ]
    return tuple(Fact(words, term) for shown, words, term in facts if shown)
