"""Every kind of Dark Sun ledger entry."""

from collections.abc import Iterable

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.entries import (
    custom,
    gear,
    grants,
    inventory,
    opening,
    story,
    training,
)
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.entries import Entry, Raw
from rules.engine.replay import Replay

# A draft's ledger is sorted into this order, which is the cheapest for the player.
_IN_ORDER: list[type[Entry[Build]]] = [
    opening.ChooseRace,
    opening.ChooseCareer,
    opening.FreeRanks,
    story.Award,
    story.Money,
    training.BuyCharacteristic,
    training.BuySpecialisation,
    training.BuyTalent,
    training.BuySkill,
    training.BuyPower,
    story.ChooseMotivation,
    story.ChooseWildTalent,
    gear.BuyItem,
    gear.Attach,
    story.Finish,
    grants.Grant,
    custom.CustomItem,
    inventory.Restock,
    inventory.Sell,
    inventory.UseUp,
    inventory.Detach,
    inventory.MarkDamage,
]
KINDS = {kind.do: kind for kind in _IN_ORDER}


def replay(book: Rulebook, ledger: Iterable[Raw] = ()) -> Replay[Build]:
    return Replay(Build(book), KINDS).run(ledger)
