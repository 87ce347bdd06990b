"""Ledger entries, and the one judge that accepts, prices or refuses them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    StrictInt,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from rules.engine.catalog import Named
from rules.engine.problems import Code, Refusal, find, listed, quoted


class Built(Protocol):
    """A game's build: all that replay knows of a character so far."""

    @property
    def finished(self) -> bool: ...

    def missing(self) -> dict[str, str]:
        """What must still be chosen before creation can be finished, in words."""

    def copy(self) -> Self:
        """A build to which entries can be applied without changing this one."""


B = TypeVar("B", bound=Built)
Raw = dict[str, Any]  # an entry as it stands in a file or in the database

# Slugs are always lower case, so one typed in another case is safe to accept.
Slug = Annotated[str, StringConstraints(strict=True, strip_whitespace=True, to_lower=True)]
WHOLE_NUMBER = r"([+-]?[0-9]{1,30})(\.0+)?"


def as_number(value: Any) -> Any:
    """Read 2.0 and "2" as the integer 2, since spreadsheets and other programs write them so."""
    if isinstance(value, str) and (digits := re.fullmatch(WHOLE_NUMBER, value.strip())):
        return int(digits[1])
    return int(value) if isinstance(value, float) and value.is_integer() else value


NUMBER = BeforeValidator(as_number)  # put it last in an Annotated, so that pydantic runs it first
Whole = Annotated[StrictInt, NUMBER]


def _or_absent(value: Any, read: ValidatorFunctionWrapHandler) -> Any:
    try:
        return read(value)
    except ValidationError:
        return None


# For a key that only a later edition reads. Older files were free to put anything in it.
OR_ABSENT = WrapValidator(_or_absent)

MAX_AMOUNT = 10**12  # the most XP or money that one entry may name
Price = Annotated[StrictInt, Field(ge=0, le=MAX_AMOUNT), NUMBER]
RANGE_ERRORS = {"greater_than_equal", "less_than_equal"}


@dataclass(frozen=True, kw_only=True)
class Entry(Generic[B]):
    """One kind of choice. Its fields are its keys in the file, and its methods are its rules.

    Any method but `apply` may raise a Refusal, and only `apply` changes the build.
    `detail`, `content` and `stands` are given the build after the whole ledger is replayed.
    """

    do: ClassVar[str]  # the name of this kind of entry in a file
    undoable: ClassVar[bool] = True  # false for what can only be exchanged, such as a race
    required: ClassVar[bool] = False  # creation cannot be finished without it
    exact: ClassVar[bool] = False  # in play, dropped if an undo would change its title or price

    def check_order(self, build: B) -> None:
        """Refuse an entry that comes too early or too late."""

    def title(self, build: B) -> str:
        """What the entry would give, such as "Brawl 2"."""
        raise NotImplementedError

    def detail(self, build: B) -> str:
        """Any picks that the title leaves out."""
        return ""

    def content(self, build: B) -> Iterable[Named | None]:
        """The catalog entries that this entry gives the character."""
        return ()

    def stands(self, build: B) -> bool:
        """Whether the character still has what this entry gave."""
        return True

    def record(self, build: B) -> Raw:
        """Extra keys that say what was bought, so that another release can tell if it changed."""
        return {}

    def adapted(self, build: B) -> Raw:
        """Replacements for values that this release cannot produce, such as too high a roll."""
        return {}

    def unwitnessed(self) -> Self:
        """The entry as accepted from the API, which may not claim that the server rolled for it."""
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
        """(code, message) pairs for what is legal, but which a GM should look at."""
        return ()

    def apply(self, build: B, price: int) -> None:
        raise NotImplementedError

    def raw(self) -> Raw:
        raw: Raw = {"do": self.do}
        for field in fields(self):
            if (value := getattr(self, field.name)) is not None:
                raw[field.name] = asdict(value) if is_dataclass(type(value)) else value
        return raw


@dataclass(frozen=True, kw_only=True)
class EndOfCreation(Entry[B]):
    do = "finish"
    undoable = False

    def check_order(self, build: B) -> None:
        super().check_order(build)
        if build.finished:
            raise Refusal(Code.OUT_OF_ORDER, "This character is already finished.")

    def title(self, build: B) -> str:
        return "Finished creation"

    def check(self, build: B) -> None:
        if missing := build.missing():
            message = f"To finish, you still need {listed(missing.values())}."
            raise Refusal(Code.INCOMPLETE, message, "Choices are missing")


@dataclass(frozen=True, kw_only=True)
class InPlay(Entry[B]):
    def check_order(self, build: B) -> None:
        if not build.finished:
            raise Refusal(Code.OUT_OF_ORDER, f"A {self.do!r} entry comes only after 'finish'.")


@dataclass(frozen=True, kw_only=True)
class Purchase(Entry[B]):
    """An entry with a price: `paid` if set, else `listed` (an earlier list price), else today's."""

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
                self.shortage(price - funds),
            )

    def shortage(self, missing: int) -> str:
        """What a locked button says when the funds fall short."""
        return f"{self.cost(missing)} short"

    def warnings(self, build: B) -> Iterable[tuple[str, str]]:
        if self.paid is None and self.listed is None:
            return
        if (charged := self.price(build)) != (now := self.list_price(build)):
            code = "listed" if self.paid is None else "paid"
            how = "was listed at" if self.paid is None else "was bought for"
            title = self.title(build)
            yield code, f"{title} {how} {self.cost(charged)}; its price is {self.cost(now)}."


@dataclass(slots=True)
class Offer(Generic[B]):
    """The judge's answer. `rebate` is how much cheaper this entry makes earlier purchases."""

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
