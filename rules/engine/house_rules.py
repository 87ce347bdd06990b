"""A party's own rules for creation. Replay never reads them."""

from dataclasses import dataclass

from rules.engine.problems import Code, Refusal


@dataclass(frozen=True)
class HouseRules:
    extra_xp: int = 0
    starting_money: int | None = None  # in the game's smallest coin; None for the book's
    barred: tuple[str, ...] = ()  # each a kind and a slug, as "race:elf"

    def refusal(self, key: str, name: str) -> Refusal | None:
        if key not in self.barred:
            return None
        message = f"Your party's house rules bar {name}."
        return Refusal(Code.REQUIREMENT, message, "Barred by your GM")


NO_HOUSE_RULES = HouseRules()
