"""The dice that a character always adds to a skill, as effects of Foundry's Genesys system."""

from collections.abc import Iterable
from typing import Any

from rules.darksun.engine.sheet.pools import Modifier, Pool

CUSTOM_MODE = 0
MOST = 10  # of one glyph; "remove all" would otherwise be hundreds
DICE = {"boost": "B", "setback": "S", "ability": "A", "difficulty": "D"}
GLYPHS = DICE | {"success": "s", "failure": "f", "advantage": "a", "threat": "h", "triumph": "t"}
UPGRADES = {"upgrade-ability": ("^", "_"), "upgrade-difficulty": ("*", "~")}  # up, then down


def standing_dice(pools: Iterable[Pool]) -> list[dict[str, Any]]:
    """An effect for each source, so that a player can switch one off."""
    changes: dict[str, list[dict[str, Any]]] = {}
    for pool in pools:
        for each in pool.always:
            if value := _glyphs(each):
                key = f"genesys.pool.skill.self.{pool.skill.name}"
                change = {"key": key, "mode": CUSTOM_MODE, "value": value}
                changes.setdefault(each.source, []).append(change)
    return [{"name": name, "disabled": False, "changes": some} for name, some in changes.items()]


def _glyphs(modifier: Modifier) -> str:
    """Nothing for a psionic die, which Foundry lacks."""
    glyph = GLYPHS.get(modifier.what)
    more, less = (glyph, f"-{glyph}") if glyph else UPGRADES.get(modifier.what, ("", ""))
    return (more if modifier.amount > 0 else less) * min(abs(modifier.amount), MOST)
