"""Things on offer, as any game's shop shows them."""

from typing import NamedTuple

from characters.controls import Control
from rules.engine.catalog import Named


class Fact(NamedTuple):
    """A few words on an entry. With a `term`, a tap explains them."""

    words: str
    term: str = ""


class Ware(NamedTuple):
    entry: Named
    facts: tuple[Fact, ...]
    controls: tuple[Control, ...]
    remark: str = ""
    warning: str = ""
