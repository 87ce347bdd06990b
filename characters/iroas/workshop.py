"""Iroas, as a GM's workshop sees it: a saved foe is a quick foe's few numbers."""

from collections.abc import Sequence
from typing import Any

from django import forms

from characters.iroas.fights import QuickFoe
from characters.parties.workshop.games import Block, Workshop
from rules.iroas.engine.fights import Combatant
from rules.iroas.engine.rulebook import Rulebook

DEFENSES = ("health", "armor", "parry", "dodge")


class IroasWorkshop(Workshop):
    def form(self, book: Rulebook) -> type[forms.Form]:
        return QuickFoe

    def initial(self, book: Rulebook, block: Block) -> dict[str, Any]:
        return block

    def block_from(self, book: Rulebook, answers: dict[str, Any], old: Block) -> Block:
        return answers | {"name": answers["label"]}

    def lines(self, book: Rulebook, block: Block) -> list[tuple[str, str]]:
        return [
            ("", " · ".join(f"{key.title()} {block[key]}" for key in DEFENSES)),
            ("To hit", f"{block['hit_dice']}d6{block['hit_bonus']:+}"),
            ("Damage", f"{block['damage_dice']}d6{block['damage_bonus']:+}"),
            ("Wits", str(block["wits"])),
        ]

    def combatants(self, book: Rulebook, foe: str | Block, number: int) -> Sequence[Combatant]:
        return [Combatant.model_validate(foe) for _ in range(number)]
