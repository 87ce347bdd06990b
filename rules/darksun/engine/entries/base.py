"""What several kinds of entry have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictInt

from rules.darksun.engine.build import Build
from rules.darksun.engine.money import coins
from rules.engine.entries import Entry
from rules.engine.problems import Code, Refusal

MAX_AMOUNT = 10**12  # of XP or bits in one entry


@dataclass(frozen=True, kw_only=True)
class AfterCareer(Entry[Build]):
    def check_order(self, build: Build) -> None:
        if not build.career:
            needed = "two specialisations" if build.race else "a race and two specialisations"
            raise Refusal(Code.OUT_OF_ORDER, f"Choose {needed} first.")


@dataclass(frozen=True, kw_only=True)
class Purchase(AfterCareer):
    paid: Annotated[StrictInt, Field(ge=0, le=MAX_AMOUNT)] | None = None

    def list_price(self, build: Build) -> int:
        raise NotImplementedError

    def funds(self, build: Build) -> int:
        raise NotImplementedError

    def price(self, build: Build) -> int:
        return self.list_price(build) if self.paid is None else self.paid

    def check_funds(self, build: Build, title: str, price: int) -> None:
        funds = self.funds(build)
        if price > funds:
            raise Refusal(
                Code.CANNOT_AFFORD,
                f"{title} costs {self.cost(price)} and you have {self.cost(funds)}.",
                f"{self.cost(price - funds)} short",
            )

    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        if self.paid is not None and self.paid != (listed := self.list_price(build)):
            paid, price = self.cost(self.paid), self.cost(listed)
            yield "paid", f"{self.title(build)} was bought for {paid}; its price is {price}."


@dataclass(frozen=True, kw_only=True)
class XpPurchase(Purchase):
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
class MoneyPurchase(Purchase):
    def funds(self, build: Build) -> int:
        return build.bits

    def cost(self, price: int) -> str:
        return coins(price)
