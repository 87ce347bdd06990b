"""Things on offer, as any game's shop shows them."""

from typing import NamedTuple

from characters.display.controls import Control
from rules.engine.catalog import Named
from rules.engine.wording import Fact


class ShopRow(NamedTuple):
    entry: Named
    facts: tuple[Fact, ...]
    controls: tuple[Control, ...]
    remark: str = ""
    warning: str = ""
