"""What several kinds of entry have in common."""

from dataclasses import dataclass

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.money import coins
from rules.engine.entries import Entry, Purchase
from rules.engine.problems import Code, Refusal


@dataclass(frozen=True, kw_only=True)
class AfterCareer(Entry[Build]):
    def check_order(self, build: Build) -> None:
        if not build.career:
            needed = "two specialisations" if build.race else "a race and two specialisations"
            raise Refusal(Code.OUT_OF_ORDER, f"Choose {needed} first.")


@dataclass(frozen=True, kw_only=True)
class XpPurchase(Purchase[Build], AfterCareer):
    exact = True

    def funds(self, build: Build) -> int:
        return build.xp_available

    def cost(self, price: int) -> str:
        return f"{price} XP"

    def apply(self, build: Build, price: int) -> None:
        build.xp_spent += price
        build.has_purchases = True
        self.gain(build)

    def gain(self, build: Build) -> None:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class MoneyPurchase(Purchase[Build], AfterCareer):
    def funds(self, build: Build) -> int:
        return build.bits

    def cost(self, price: int) -> str:
        return coins(price)

    def shortage(self, missing: int) -> str:
        """With no amount, so that one purchase does not change every costly row of a shop."""
        return "Too costly"
