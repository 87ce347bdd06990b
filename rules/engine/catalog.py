"""The base classes of every game's compiled rulebook."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

T = TypeVar("T")
N = TypeVar("N", bound="Named")

HOMEBREW = "homebrew-"  # begins the slug of each entry that a party has added


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)  # keeps start-up quick

    # A release holds each fact once, so identity is enough, and makes a cheap cache key.
    __eq__ = object.__eq__

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.__hash__ = object.__hash__  # type: ignore[method-assign]


class Named(Fact):
    slug: str
    name: str
    text: str = ""
    erratum: str = ""
    ruling: str = ""
    source: str = ""  # where it comes from, if not from the book
    retired: bool = False  # characters who have it keep it, but no page offers it

    @property
    def mark(self) -> str:
        """A word for its badge, if it is not among the rules that everyone is offered."""
        return "Homebrew" if self.slug.startswith(HOMEBREW) else "Retired" if self.retired else ""


class Term(Named):
    """A glossary entry. A tap on any of its `spellings` in rules text shows its definition."""

    spellings: tuple[str, ...]


def _by_slug(rows: list[dict[str, Any]]) -> dict[str, Any]:
    in_order = sorted(rows, key=lambda row: (row.get("position", 0), row["name"].casefold()))
    return {row["slug"]: row for row in in_order}


# Reads a release's list of rows as a dict by slug, in display order.
Table = Annotated[dict[str, T], BeforeValidator(_by_slug)]


def offered(table: Mapping[str, N], held: Container[str] = ()) -> dict[str, N]:
    """The catalog entries to list: those not retired, and any that the character already holds."""
    return {slug: each for slug, each in table.items() if not each.retired or slug in held}


class Fault(NamedTuple):
    """Why a catalog must not be published, with the table and slug of the entry to fix."""

    message: str
    table: str
    slug: str = ""


def with_retired(entry: Named | None, *words: str) -> str:
    """Join the words with commas, adding any mark of the catalog entry, such as "retired"."""
    return ", ".join([*words, entry.mark.lower()] if entry and entry.mark else words)
