"""Aiming a check at someone: an attack, an opposed check, or Medicine."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.darksun.engine import effects as fx
from rules.darksun.engine.combat.fighters import Fighter, Hero
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.rulebook import RANGES
from rules.darksun.engine.sheet.attacks import MELEE_DIFFICULTY, Attack
from rules.darksun.engine.sheet.pools import Modifier
from rules.engine import scenes
from rules.engine.problems import Code, Refusal, Stale, find

ENGAGED = RANGES[0]
# The talent, the skill and the spell that these rules name.
ADVERSARY, MEDICINE, BARRIER = "adversary", "medicine", "barrier"
SNEAKING = ("stealth", "skulduggery")
RESISTING = ("athletics", "cool", "discipline", "perception", "resilience", "vigilance")


class Circumstance(NamedTuple):
    """Something about an attack that the players know, and the sheet does not."""

    name: str
    group: str  # of several in one group, the last counts
    melee: tuple[str, int] | None  # the die that it adds, and how many
    ranged: tuple[str, int] | None


CIRCUMSTANCES = {
    "aim": Circumstance("Aim", "aim", ("boost", 1), ("boost", 1)),
    "aim-twice": Circumstance("Aim twice", "aim", ("boost", 2), ("boost", 2)),
    "assisted": Circumstance("Assisted", "assisted", ("boost", 1), ("boost", 1)),
    "prone": Circumstance("Target prone", "prone", ("boost", 1), ("setback", 1)),
    "cover": Circumstance("Cover", "cover", None, ("setback", 1)),
    "good-cover": Circumstance("Good cover", "cover", None, ("setback", 2)),
    "guarded": Circumstance("Guarded stance", "guarded", ("setback", 1), ("setback", 1)),
    "called": Circumstance("Called shot", "called", ("setback", 2), ("setback", 2)),
    "called-twice": Circumstance("Called twice", "called", ("setback", 1), ("setback", 1)),
    "dim": Circumstance("Light concealment", "concealed", ("setback", 1), ("setback", 1)),
    "murky": Circumstance("Medium concealment", "concealed", ("setback", 1), ("setback", 2)),
    "dark": Circumstance("Heavy concealment", "concealed", ("setback", 2), ("setback", 3)),
}


def targets(
    scene: scenes.Scene[Fighter], by: Fighter, check: Check, casting: Casting | None
) -> list[Fighter]:
    """Those at whom a check can be aimed."""
    if check.attack:
        return scene.opponents(by)
    if casting:
        return scene.side(by.side) if casting.spell.slug == BARRIER else []
    if check.pool.skill.slug == MEDICINE:
        return scene.side("pc") if by.side == "pc" else []
    allies = [each for each in scene.allies(by) if by.side == "pc"]
    return [*scene.opponents(by), *allies] if check.pool.rating else []


def kind_of(attack: Attack) -> fx.Against:
    return "ranged" if attack.ranged else "melee"


def circumstances(attack: Attack, target: Fighter | None) -> dict[str, Modifier]:
    """Those that bear on an attack, less any that is already a condition of its target."""
    known = target.sheet.status.all_conditions(target.book) if target else ()
    dice = {
        slug: each.ranged if attack.ranged else each.melee for slug, each in CIRCUMSTANCES.items()
    }
    return {
        slug: Modifier(CIRCUMSTANCES[slug].name, *some)
        for slug, some in dice.items()
        if some and slug not in known
    }


def in_circumstances(check: Check, target: Fighter | None, chosen: Collection[str]) -> Check:
    offered = circumstances(check.attack, target) if check.attack else {}
    by_group = {CIRCUMSTANCES[slug].group: each for slug, each in offered.items() if slug in chosen}
    return check.plus(by_group.values())


def bands(check: Check) -> tuple[fx.Range, ...]:
    """The ranges at which an attack can be made."""
    attack = check.attack
    if not (attack and attack.ranged):
        return (ENGAGED,)
    further = sum(each.amount for each in check.chosen if each.reaches and not attack.thrown)
    nearest = 1 if attack.spell else 0
    return RANGES[nearest : RANGES.index(attack.range) + further + 1]


def difficulty_at(check: Check, band: fx.Range) -> int:
    attack = check.attack
    if attack is None or attack.spell or attack.fixed_difficulty:
        return check.difficulty
    if band != ENGAGED:
        return RANGES.index(band)
    return MELEE_DIFFICULTY + (1 if attack.ranged and attack.two_handed else 0)


def attacking(check: Check, target: Fighter, band: fx.Range) -> Check:
    """An attack's check, with all that its target and the range add."""
    assert check.attack
    kind = kind_of(check.attack)
    own = [
        Modifier(f"{target.name}: {kind} defense", "setback", target.defense(kind).value),
        Modifier(
            f"{target.name}: Adversary", "upgrade-difficulty", target.talents.get(ADVERSARY, 0)
        ),
    ]
    added = [each for each in (*own, *_when_attacked(target, kind)) if each.amount]
    check = check.plus(added).at(difficulty_at(check, band))
    if band in bands(check) or check.obstacle or not check.attack or not check.attack.range:
        return check
    reach = f"reaches {bands(check)[-1]} range" if check.attack.ranged else "is a melee attack"
    message = f"{check.attack.name} {reach}, so it cannot be used at {band} range."
    return replace(check, obstacle=Refusal(Code.REQUIREMENT, message, "Out of range"))


def _when_attacked(target: Fighter, kind: fx.Against) -> Iterator[Modifier]:
    for each in target.sheet.actives:
        effect = each.effect
        if isinstance(effect, fx.Attacked) and kind in effect.against and effect.adds != "damage":
            yield Modifier(f"{target.name}: {each.source}", effect.adds, each.amount, effect.when)


def opposing_skills(check: Check, target: Fighter) -> list[str]:
    """The likeliest first. It is not every skill, which would lay a foe's stat block open."""
    skill = check.pool.skill
    likeliest = skill.opposed_by or ("perception" if skill.slug in SNEAKING else skill.slug)
    return [each for each in dict.fromkeys([likeliest, *RESISTING]) if each in target.sheet.pools]


def opposed(check: Check, target: Fighter, skill: str) -> Check:
    """The target's own dice for a skill are the difficulty."""
    pools = {slug: target.sheet.pools[slug] for slug in opposing_skills(check, target)}
    pool = find(pools, skill or next(iter(pools), ""), "opposing skill")
    source = f"{target.name}: {pool.skill.name}"
    added = [
        Modifier(source, "challenge", pool.proficiency),
        Modifier(source, "difficulty", pool.ability),
        *_when_attacked(target, "opposed"),
    ]
    return check.plus(each for each in added if each.amount).at(0)


def treating(check: Check, patient: Hero, injury: str = "") -> Check:
    """Medicine, for a patient's wounds or for the Critical Injury with this id."""
    if injury:
        severities = treatable(patient)
        if injury not in severities:
            return replace(check, obstacle=Stale("That injury is already healed."))
        return replace(check.at(severities[injury][1]), treats=injury)
    wounds, threshold = patient.state.wounds, patient.sheet.wound_threshold.value
    check = check.at(3 if wounds > threshold else 2 if wounds * 2 > threshold else 1)
    if patient.state.treated:
        message = f"{patient.name} has had Medicine in this encounter already."
        return replace(check, obstacle=Refusal(Code.OVER_LIMIT, message, "Already treated"))
    return check


def treatable(patient: Hero) -> dict[str, tuple[str, int]]:
    """By id, the name and the severity of each injury that Medicine can heal."""
    table, held = patient.book.critical_injuries, patient.state.known_injuries(patient.book)
    injuries = {each["id"]: table[each["injury"]] for each in held}
    return {id_: (each.name, each.severity) for id_, each in injuries.items() if each.severity}
