"""Taking damage and Critical Injuries, and healing."""

from random import Random

from rules.darksun.engine import effects as fx
from rules.darksun.engine.rulebook import Armour, CriticalInjury, HasEffects
from rules.darksun.engine.sheet import Sheet, active
from rules.engine.explained import Part, Total
from rules.engine.problems import Code, Refusal

# What an injury lowers, by the face of a d10.
STRICKEN = (*["brawn"] * 3, *["agility"] * 3, "intellect", "cunning", "presence", "willpower")


def soak_against(sheet: Sheet, pierce: int) -> Total:
    parts, worn = [Part("soak", sheet.soak.value)], sheet.loadout.worn
    if pierce and worn and worn.usable and isinstance(worn.item, Armour):
        for each in active.of_item(sheet.build, worn, worn.qualities(sheet.book)):
            if isinstance(effect := each.effect, fx.AgainstPierce):
                if effect.mode == "yields":
                    parts.append(Part(each.source, -worn.item.soak))
                elif effect.mode == "ignores" or pierce <= each.amount:
                    return Total.of([parts[0], Part("Pierce", -pierce), Part(each.source, pierce)])
    return Total.of([*parts, Part("Pierce", -pierce)]).at_least(0)


def damage_taken(sheet: Sheet, damage: int, pierce: int) -> int:
    return max(0, damage - soak_against(sheet, pierce).value)


def injury_roll(sheet: Sheet, d100: int, bonus: int) -> Total:
    unhealed = sheet.book.core.injury_step * len(sheet.status.injuries)
    parts = [Part("the die", d100), Part("unhealed injuries", unhealed), Part("the attack", bonus)]
    return Total.of([*parts, *sheet.critical_suffered.parts]).at_least(1)


def injury_at(sheet: Sheet, roll: int) -> CriticalInjury:
    for injury in sheet.book.critical_injuries.values():
        if injury.comes_up_on(roll):
            return injury
    raise Refusal(Code.UNKNOWN, f"The table has no Critical Injury at {roll}. Pick one instead.")


def characteristic_loss(injury: CriticalInjury) -> int:
    """By how much it lowers a characteristic: while it lasts, or else for good."""
    effects = (each for each in injury.effects if isinstance(each, fx.RaiseCharacteristic))
    return -sum(each.amount for each in effects if each.characteristic == fx.CHOSEN)


def stricken(random: Random) -> str:
    return random.choice(STRICKEN)


def healing(item: HasEffects, times_before: int) -> int | None:
    """The wounds that using an item heals, or None if it is not that kind of item."""
    for effect in item.effects:
        if isinstance(effect, fx.Heal):
            return max(0, effect.amount - effect.less_per_repeat * times_before)
    return None
