"""What every game's compiled rulebook is made of."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

T = TypeVar("T")
N = TypeVar("N", bound="Named")


class Fact(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)  # keeps start-up quick

    # A release holds each fact once, so identity is enough, and makes a cheap cache key.
    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)


class Named(Fact):
    slug: str
    name: str
    text: str = ""
    erratum: str = ""
    ruling: str = ""
    retired: bool = False  # kept for those who have it, and offered to no one


class Term(Named):
    """A game word. Wherever one of its `spellings` stands in rules text, a tap explains it."""

    spellings: tuple[str, ...]


def _by_slug(rows: list[dict[str, Any]]) -> dict[str, Any]:
    in_order = sorted(rows, key=lambda row: (row.get("position", 0), row["name"].casefold()))
    return {row["slug"]: row for row in in_order}


# A list of rows in a release; here, a lookup by slug, in the order that pages show.
Table = Annotated[dict[str, T], BeforeValidator(_by_slug)]


def offered(table: Mapping[str, N], held: Container[str] = ()) -> dict[str, N]:
    """What a page lists: all but the retired entries that the character does not have."""
    return {slug: each for slug, each in table.items() if not each.retired or slug in held}


class Fault(NamedTuple):
    """Why a catalog must not be published, and the entry in which to mend it."""

    message: str
    table: str
    slug: str = ""


def with_retired(entry: Named | None, *words: str) -> str:
    """Words about something that a character has, ending with "retired" if it is."""
    return ", ".join([*words, "retired"] if entry and entry.retired else words)
