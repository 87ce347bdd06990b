"""Ledger entries, and the one judge that accepts, prices or refuses them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    StrictInt,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from rules.engine.catalog import Named
from rules.engine.problems import Code, Refusal, find, quoted


class Built(Protocol):
    """A game's build: all that replay knows of a character so far."""

    @property
    def finished(self) -> bool: ...

    def copy(self) -> Self:
        """A build to which entries can be applied without changing this one."""


B = TypeVar("B", bound=Built)
Raw = dict[str, Any]  # an entry as it stands in a file or in the database

# Slugs are lower case, so one typed in another case can mean only one thing.
Slug = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, to_lower=True)]


def as_number(value: Any) -> Any:
    """2.0 and "2" are the number 2, as spreadsheets and other programs write it."""
    if isinstance(value, str) and (
        digits := re.fullmatch(r"([+-]?[0-9]{1,30})(\.0+)?", value.strip())
    ):
        return int(digits[1])
    return int(value) if isinstance(value, float) and value.is_integer() else value


NUMBER = BeforeValidator(as_number)  # it goes last in an annotation, and so runs first
Whole = Annotated[StrictInt, NUMBER]

MAX_AMOUNT = 10**12  # of anything, in one entry
Price = Annotated[StrictInt, Field(ge=0, le=MAX_AMOUNT), NUMBER]
RANGE_ERRORS = {"greater_than_equal", "less_than_equal"}


@dataclass(frozen=True, kw_only=True)
class Entry(Generic[B]):
    """One kind of choice. Its fields are its keys in the file, and its methods are its rules.

    Every method but `apply` may raise a Refusal, and none of those changes the build.
    """

    do: ClassVar[str]
    undoable: ClassVar[bool] = True  # false for what can only be exchanged, such as a race
    required: ClassVar[bool] = False  # creation cannot be finished without it
    exact: ClassVar[bool] = False  # in play, an undo may drop it but never retitle or reprice it

    def check_order(self, build: B) -> None:
        """Refuse an entry that comes too early or too late."""

    def title(self, build: B) -> str:
        """What the entry would give, such as "Brawl 2"."""
        raise NotImplementedError

    def detail(self, build: B) -> str:
        """Any picks that the title leaves out. It is asked of the finished replay."""
        return ""

    def content(self, build: B) -> Iterable[Named | None]:
        """The catalog's entries that it takes. It is asked of the finished replay."""
        return ()

    def stands(self, build: B) -> bool:
        """Whether the character still has what it gave. It is asked of the finished replay."""
        return True

    def record(self, build: B) -> Raw:
        """Keys that say what it took, so that other rules can tell if that has changed."""
        return {}

    def adapted(self, build: B) -> Raw:
        """New values for its keys, where other rules could not have given the old ones."""
        return {}

    def unwitnessed(self) -> Self:
        """The entry when a program sends it, and so cannot say that the server rolled for it."""
        return self

    def price(self, build: B) -> int:
        return 0

    def cost(self, price: int) -> str:
        """A price in words, in whatever this kind of entry is paid with."""
        return ""

    def check(self, build: B) -> None:
        """Refuse an entry that breaks any rule but order and price."""

    def check_funds(self, build: B, title: str, price: int) -> None:
        """Refuse an entry that costs more than is left."""

    def warnings(self, build: B) -> Iterable[tuple[str, str]]:
        """Codes and messages for what is legal, yet for a GM to judge."""
        return ()

    def apply(self, build: B, price: int) -> None:
        raise NotImplementedError

    def raw(self) -> Raw:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {"do": self.do} | {key: value for key, value in values.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class InPlay(Entry[B]):
    def check_order(self, build: B) -> None:
        if not build.finished:
            raise Refusal(Code.OUT_OF_ORDER, f"A {self.do!r} entry comes only after 'finish'.")


@dataclass(frozen=True, kw_only=True)
class Purchase(Entry[B]):
    """An entry with a price. It is charged `paid`, or else `listed`, the list price that it met."""

    paid: Price | None = None
    listed: Price | None = None

    def list_price(self, build: B) -> int:
        raise NotImplementedError

    def funds(self, build: B) -> int:
        raise NotImplementedError

    def price(self, build: B) -> int:
        if self.paid is not None:
            return self.paid
        return self.list_price(build) if self.listed is None else self.listed

    def check_funds(self, build: B, title: str, price: int) -> None:
        funds = self.funds(build)
        if price > funds:
            raise Refusal(
                Code.CANNOT_AFFORD,
                f"{title} costs {self.cost(price)} and you have {self.cost(funds)}.",
                f"{self.cost(price - funds)} short",
            )

    def warnings(self, build: B) -> Iterable[tuple[str, str]]:
        if self.paid is None and self.listed is None:
            return
        if (charged := self.price(build)) != (now := self.list_price(build)):
            code, how = (
                ("listed", "was listed at") if self.paid is None else ("paid", "was bought for")
            )
            title = self.title(build)
            yield code, f"{title} {how} {self.cost(charged)}; its price is {self.cost(now)}."


@dataclass(slots=True)
class Offer(Generic[B]):
    """The judge's answer. `rebate` is what earlier purchases would give back for this one."""

    entry: Entry[B]
    title: str
    price: int
    refusal: Refusal | None = None
    rebate: int = 0

    @property
    def cost(self) -> str:
        return self.entry.cost(self.price)


def as_slug(text: str) -> str:
    return text.strip().lower()


def judge(build: B, entry: Entry[B]) -> Offer[B]:
    title, price = "", 0
    try:
        entry.check_order(build)
        title = entry.title(build)
        price = entry.price(build)
        entry.check(build)
        entry.check_funds(build, title, price)
    except Refusal as refusal:
        return Offer(entry, title, price, refusal.with_traceback(None))
    return Offer(entry, title, price)


def parse(kinds: Mapping[str, type[Entry[B]]], raw: Raw) -> Entry[B]:
    if not isinstance(raw["do"], str):
        raise Refusal(Code.UNKNOWN, f"'do' must name a kind of entry, not {quoted(raw['do'])}.")
    kind = find(kinds, as_slug(raw["do"]), "kind of entry")
    try:
        entry: Entry[B] = _adapter(kind).validate_python(raw)  # type: ignore[arg-type]
    except ValidationError as invalid:
        error = invalid.errors(include_url=False, include_input=False)[0]
        key = ".".join(part for part in error["loc"] if isinstance(part, str))
        if error["type"] == "missing":
            raise Refusal(Code.BAD_CHOICE, f"A {kind.do!r} entry needs {key!r}.") from None
        code = Code.OVER_LIMIT if error["type"] in RANGE_ERRORS else Code.BAD_CHOICE
        raise Refusal(code, f"{error['msg'].replace('Input', repr(key), 1)}.") from None
    return entry


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
