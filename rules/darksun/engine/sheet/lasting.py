"""What play puts on someone for a while: a passed boost, a stance, a Barrier, a fire."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from rules.darksun.engine import effects as fx
from rules.engine.entries import Slug

MAX_LASTING = 40
MAX_WORDS = 200  # characters
Words = Annotated[str, Field(max_length=MAX_WORDS)]
What = Literal[
    "boost",
    "setback",
    "lent",  # a psionic die whose light pips are successes, and its dark ones threat
    "upgrade-ability",
    "upgrade-difficulty",
    "threat",
    "failure",
    "defense",
    "ward",  # defense in place of armour's
    "damage",  # added to each hit on them
    "ignore-injuries",
    "condition",
    "burn",
]


class Lasting(TypedDict):
    id: Words
    source: Words
    what: What
    amount: Annotated[int, Field(ge=-fx.MAX_AMOUNT, le=fx.MAX_AMOUNT)]
    until: fx.Until
    against: NotRequired[list[fx.Against]]  # it changes these checks aimed at them, not their own
    characteristics: NotRequired[list[fx.Characteristic]]
    condition: NotRequired[Slug]
    when: NotRequired[Words]
    ends: NotRequired[Annotated[int, Field(ge=0, le=10**6)]]  # the round; only in a fight
    whose: NotRequired[Words]  # the id of the one whose turn ends it, or who passed it on


def effect_of(lasting: Lasting) -> fx.Effect | None:
    """The effect that it has on a sheet, if it has one."""
    what, against = lasting["what"], tuple(lasting.get("against", ()))
    limited = lasting.get("characteristics")
    on: dict[str, object] = {"characteristics": limited} if limited else {"checks": "all"}
    kind: type[fx.Effect]
    fields: dict[str, object]
    if what in ("defense", "ward"):
        mode = "increase" if what == "defense" else "provide"
        kind, fields = fx.Defense, {"kind": "defense", "against": against, "mode": mode}
    elif against:
        kind, fields = fx.Attacked, {"kind": "attacked", "against": against, "adds": what}
    elif what in ("boost", "setback", "lent"):
        kind, fields = fx.Dice, {"kind": "dice", "die": what, **on}
    elif what in ("threat", "failure"):
        kind, fields = fx.Symbol, {"kind": "symbol", "symbol": what, **on}
    elif what.startswith("upgrade-"):
        kind, fields = fx.Upgrade, {"kind": "upgrade", "side": what.removeprefix("upgrade-"), **on}
    else:
        return None
    return kind.model_construct(None, **fields, when=lasting.get("when", ""))


def applies_to(lasting: Lasting, characteristic: str) -> bool:
    """Whether it changes its holder's own checks of the skills of a characteristic."""
    limited = lasting.get("characteristics")
    return not lasting.get("against") and (not limited or characteristic in limited)
