"""Why an entry is refused, and what a GM should look at."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Code(StrEnum):
    """The problem codes of the character file format."""

    UNKNOWN = "unknown"
    OUT_OF_ORDER = "out-of-order"
    CREATION_ONLY = "creation-only"
    CANNOT_AFFORD = "cannot-afford"
    OVER_LIMIT = "over-limit"
    NOT_CONNECTED = "not-connected"
    ALREADY_OWNED = "already-owned"
    REQUIREMENT = "requirement"
    BAD_CHOICE = "bad-choice"
    INCOMPLETE = "incomplete"


class Refusal(Exception):
    """A broken rule. `brief` is the reason in the few words that fit on a locked control."""

    def __init__(self, code: Code, message: str, brief: str = "Not available") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.brief = brief


class Stale(Refusal):
    """The page that asked no longer shows things as they are."""

    def __init__(self, cause: str) -> None:
        message = f"{cause} Nothing was changed; the page is now current."
        super().__init__(Code.OUT_OF_ORDER, message)


class Missing(Refusal):
    def __init__(self, noun: str, slug: str, hint: str = "") -> None:
        self.slug, self.what = slug, f"{noun} {quoted(slug)}"
        super().__init__(Code.UNKNOWN, f"There is no {self.what}.{hint}")


class Replaced(Missing):
    """What was bought is no longer in the cell where it was."""

    def __init__(self, name: str, tree: str, now: str) -> None:
        self.slug, self.what = "", f"{name} in the {tree} tree"
        instead = f": that cell holds {now}" if now else ""
        Refusal.__init__(self, Code.UNKNOWN, f"The {tree} tree has no {name} there{instead}.")


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem or a warning. `entry` is its place in the ledger, if it has one."""

    entry: int | None
    code: str
    message: str


def quoted(value: object) -> str:
    """A value from a user's file, clipped so that a message stays a sentence."""
    if not isinstance(value, str):
        return "that value" if isinstance(value, list | dict) else str(value)[:40]
    return repr(value if len(value) <= 40 else value[:40] + "...")


def spelled_out(slug: str) -> str:
    """The likely name of something that these rules lack."""
    return slug[:60].replace("-", " ").title()


def find(table: Mapping[str, T], slug: str, noun: str) -> T:
    if slug in table:
        return table[slug]
    tidied = slug.replace(" ", "-").replace("_", "-")
    hint = f" Did you mean {quoted(tidied)}?" if tidied in table else ""
    raise Missing(noun, slug, hint)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
