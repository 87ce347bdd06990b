"""The sheet, and the summary of it that the wizard keeps in view."""

from characters.builders import Context
from characters.darksun import goods
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.rows import GROUPS, Dice, ShownPool, dice_of, notes_of, skill_row
from characters.figures import Figure, mixed_number
from rules.darksun.engine.attacks import Attack
from rules.darksun.engine.money import coins
from rules.darksun.engine.pools import Pool
from rules.darksun.engine.rulebook import CHARACTERISTICS, Mount
from rules.engine.explained import Total


def summary(builder: DarkSunBuilder) -> Context:
    sheet, terms = builder.sheet, builder.book.terms

    def figure(slug: str, name: str, total: Total, short: str = "", term: str = "") -> Figure:
        return Figure(slug, name, total, terms.get(term or slug), short=short)

    return {
        "funds": (
            figure("xp", "XP left", sheet.xp, "XP"),
            figure("money", "Money", sheet.money)._replace(unit=coins),
        ),
        "ratings": tuple(
            figure(slug, name, sheet.characteristics[slug], name[:3])
            for slug, name in CHARACTERISTICS.items()
        ),
        "derived": (
            figure("wound-threshold", "Wound threshold", sheet.wound_threshold, "Wounds"),
            figure("strain-threshold", "Strain threshold", sheet.strain_threshold, "Strain"),
            figure("soak", "Soak", sheet.soak),
            figure("melee", "Melee defense", sheet.melee_defense, "Mel def", "defense"),
            figure("ranged", "Ranged defense", sheet.ranged_defense, "Rng def", "defense"),
            figure("encumbrance", "Encumbrance", sheet.encumbrance, "Enc"),
            figure(
                "limit",
                "Encumbrance threshold",
                sheet.encumbrance_threshold,
                "Limit",
                "encumbrance",
            ),
        ),
    }


def context(builder: DarkSunBuilder) -> Context:
    sheet, build, book = builder.sheet, builder.build, builder.book
    groups: dict[str, list[Context]] = {group: [] for group in GROUPS}
    for slug, pool in sheet.pools.items():
        row = skill_row(f"row-{slug}", pool)
        groups[pool.skill.group].append({"row": row, "pool": _pool(builder, slug, pool)})
    belongings = [
        {
            "held": each,
            "load": "" if isinstance(each.item, Mount) else mixed_number(sheet.load_of(each)),
            "facts": goods.owned_facts(sheet, each),
            "equip": goods.equip_control(sheet.loadout, each),
            "equipped": each.id in sheet.loadout.equipped,
        }
        for each in build.possessions.values()
    ]
    attacks = sorted(sheet.attacks, key=lambda attack: attack.id not in sheet.loadout.equipped)
    figures = summary(builder)
    if sheet.critical_suffered.parts:
        injuries = Figure("suffered", "Injury rolls on you", sheet.critical_suffered, unit=_signed)
        figures["derived"] += (injuries,)
    return figures | {
        "build": build,
        "skill_groups": groups,
        "reminders": notes_of(sheet.reminders),
        "attacks": [_attack(builder, f"attack-{n}", each) for n, each in enumerate(attacks)],
        "talents": [_talent(builder, slug) for slug in sorted(build.talents)],
        "powers": [_power(builder, slug) for slug in build.powers],
        "motivations": [book.motivations[slug] for slug in build.motivations],
        "belongings": belongings,
    }


def _pool(builder: DarkSunBuilder, id_: str, pool: Pool) -> ShownPool:
    return ShownPool(
        id=id_,
        skill=pool.skill,
        dice=dice_of(pool),
        rating=f"{CHARACTERISTICS[pool.skill.characteristic]} {pool.rating}",
        rank=pool.rank,
        ranks=tuple(builder.build.parts_of("skill", pool.skill.slug)),
        extras=notes_of(pool.always),
        reminders=notes_of(pool.reminders),
    )


def _attack(builder: DarkSunBuilder, id_: str, attack: Attack) -> Context:
    terms = builder.book.terms
    figures = [Figure(f"{id_}-damage", "Damage", attack.damage, terms.get("damage"))]
    if attack.critical:
        figures.append(
            Figure(f"{id_}-critical", "Critical", attack.critical, terms.get("critical"))
        )
        if attack.critical_roll.parts or attack.critical_roll.reminders:
            figures.append(Figure(f"{id_}-roll", "Injury roll", attack.critical_roll, unit=_signed))
    return {
        "attack": attack,
        "wielded": attack.id in builder.sheet.loadout.equipped,
        "pool": _pool(builder, id_, attack.pool),
        "figures": tuple(figures),
        "facts": goods.quality_facts(builder.book, attack.qualities),
    }


def _signed(amount: int) -> str:
    return f"{amount:+}"


def _talent(builder: DarkSunBuilder, slug: str) -> Context:
    build, talent = builder.build, builder.book.talents[slug]
    picks = [build.name_of(pick) for pick in build.picks.get(slug, [])]
    return {
        "talent": talent,
        "rank": build.talents[slug] if talent.ranked else 0,
        "choice": build.talent_notes.get(slug) or ", ".join(picks),
    }


def _power(builder: DarkSunBuilder, slug: str) -> Context:
    power = builder.book.powers[slug]
    upgrades: dict[str, Context] = {}
    for cell in (power.tree.cells[key] for key in builder.build.powers[slug]):
        if cell.row:
            upgrades.setdefault(cell.slug, {"cell": cell, "times": 0})["times"] += 1
    dice = (Dice("psionic", builder.build.ranks[power.requires_skill or ""]),)
    return {"power": power, "dice": dice, "upgrades": list(upgrades.values())}
