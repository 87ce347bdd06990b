"""Every kind of Dark Sun ledger entry."""

from collections.abc import Iterable

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.entries.custom import CustomItem
from rules.darksun.engine.creation.entries.gear import Attach, BuyItem
from rules.darksun.engine.creation.entries.grants import Grant
from rules.darksun.engine.creation.entries.inventory import Detach, MarkDamage, Restock, Sell, UseUp
from rules.darksun.engine.creation.entries.opening import ChooseCareer, ChooseRace, FreeRanks
from rules.darksun.engine.creation.entries.story import (
    Award,
    ChooseMotivation,
    ChooseWildTalent,
    Finish,
    Money,
)
from rules.darksun.engine.creation.entries.training import (
    BuyCharacteristic,
    BuyPower,
    BuySkill,
    BuySpecialisation,
    BuyTalent,
)
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.entries import Entry, Raw
from rules.engine.replay import Replay

# In the order that a draft is kept, which is the one that costs a player least.
_IN_ORDER: list[type[Entry[Build]]] = [
    ChooseRace,
    ChooseCareer,
    FreeRanks,
    Award,
    Money,
    BuyCharacteristic,
    BuySpecialisation,
    BuyTalent,
    BuySkill,
    BuyPower,
    ChooseMotivation,
    ChooseWildTalent,
    BuyItem,
    Attach,
    Finish,
    Grant,
    CustomItem,
    Restock,
    Sell,
    UseUp,
    Detach,
    MarkDamage,
]
KINDS = {kind.do: kind for kind in _IN_ORDER}


def replay(book: Rulebook, ledger: Iterable[Raw] = ()) -> Replay[Build]:
    return Replay(Build(book), KINDS).run(ledger)
