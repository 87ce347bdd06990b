"""Every kind of Iroas ledger entry."""

from collections.abc import Iterable

from rules.engine.entries import Entry, Raw
from rules.engine.replay import Replay
from rules.iroas.engine.build import Build
from rules.iroas.engine.entries.gear import BuyRavdos, TakeGear, Trade
from rules.iroas.engine.entries.grants import Grant, GrantGear, GrantRavdos, Lose
from rules.iroas.engine.entries.lifepath import Finish, RollWealth, TakeStep
from rules.iroas.engine.rulebook import Rulebook

# A draft's ledger is sorted into this order.
_IN_ORDER: list[type[Entry[Build]]] = [
    TakeStep,
    RollWealth,
    Trade,
    BuyRavdos,
    TakeGear,
    Finish,
    Grant,
    GrantRavdos,
    GrantGear,
    Lose,
]
KINDS = {kind.do: kind for kind in _IN_ORDER}


def replay(book: Rulebook, ledger: Iterable[Raw] = ()) -> Replay[Build]:
    return Replay(Build(book), KINDS).run(ledger)
