"""A lasting effect in words."""

from rules.darksun.engine.combat.spending import NO_DEFENSE
from rules.darksun.engine.sheet.lasting import Lasting
from rules.engine.problems import counted, listed
from rules.engine.wording import signed

DICE = {
    "boost": "boost",
    "setback": "setback",
    "lent": "psionic die",
    "upgrade-ability": "upgrade",
    "upgrade-difficulty": "difficulty upgrade",
}
TARGETED = {"melee": "melee attacks", "ranged": "ranged attacks", "opposed": "opposed checks"}


def in_words(lasting: Lasting) -> str:
    when = f", when {lasting['when']}" if "when" in lasting else ""
    return _what(lasting) + when + _how_long(lasting)


def _what(lasting: Lasting) -> str:
    amount, against = lasting["amount"], lasting.get("against", [])
    defense = f"{against[0]} defense" if len(against) == 1 else "defense"
    match what := lasting["what"]:
        case "defense":
            return "no defense" if amount <= NO_DEFENSE else f"{signed(amount)} {defense}"
        case "ward":
            return f"{defense} {amount}"
        case "damage":
            return f"{signed(amount)} damage from each hit"
        case "burn":
            return f"{amount} damage each round"
        case "condition":
            return lasting.get("condition", "").replace("-", " ")
        case "ignore-injuries":
            return f"injuries do not hamper {_checks(lasting)}"
    added = counted(amount, DICE[what]) if what in DICE else f"{amount} {what}"
    if lasting["until"] == "used":
        return f"{added} on the next {_checks(lasting).removesuffix('s')}"
    return f"{added} on {_checks(lasting)}"


def _checks(lasting: Lasting) -> str:
    if against := lasting.get("against"):
        return f"incoming {TARGETED[against[0]] if len(against) == 1 else 'attacks'}"
    if characteristics := lasting.get("characteristics"):
        return f"{listed(map(str.title, characteristics), 'or')} checks"
    return "checks"


def _how_long(lasting: Lasting) -> str:
    ends = lasting.get("ends")
    match lasting["until"]:
        case "encounter":
            return ", for this encounter"
        case "round":
            return f", through round {ends}" if ends else ", for a round"
        case "turn":
            return f", into round {ends}" if ends else ", through the next turn"
    return ""
