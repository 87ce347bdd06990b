"""An article of the compendium, and its words as a search reads them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.engine.catalog import Named
from rules.engine.wording import Fact, folded


class Link(NamedTuple):
    kind: str
    entry: Named


class Words(NamedTuple):
    """An entry's searchable words. Each field includes the one before; a space leads each word."""

    name: str
    headings: str
    everything: str

    @classmethod
    def of(cls, entry: Named, headings: Iterable[str], more: Iterable[str] = ()) -> "Words":
        name = words_in([entry.name])
        heading = name + words_in(headings)
        return cls(name, heading, heading + words_in([*_texts(entry), *more]))


def _texts(entry: Named) -> list[str]:
    ruling = ["rulings", entry.ruling] if entry.ruling else []
    return [entry.text, *ruling, *(["errata erratum", entry.erratum] if entry.erratum else [])]


@dataclass(frozen=True, eq=False)
class Article:
    kind: str
    entry: Named
    facts: Sequence[Fact] = ()
    links: Sequence[tuple[str, Iterable[Link]]] = ()  # by heading; an empty group is not shown
    parts: Sequence[tuple[Named, str]] = ()  # such as a race's abilities, each with a caption
    parts_heading: str = ""
    more: Sequence[str] = ()  # further searchable text, which the game's own template draws
    inside: Sequence[tuple[Named, str]] = ()  # entries drawn by that template, with anchors

    @cached_property
    def linked(self) -> list[tuple[str, list[Link]]]:
        groups = ((heading, list(dict.fromkeys(links))) for heading, links in self.links)
        return [(heading, links) for heading, links in groups if links]

    @cached_property
    def words(self) -> Words:
        inner = [each for each, _ in self.places]
        headings = [self.kind, *(each.name for each in inner), *(f.words for f in self.facts)]
        return Words.of(self.entry, headings, [*(t for e in inner for t in _texts(e)), *self.more])

    @cached_property
    def places(self) -> list[tuple[Named, str]]:
        """The entries shown within this article, each with its anchor on the page."""
        return [*((part, part.slug) for part, _ in self.parts), *self.inside]

    @cached_property
    def place_words(self) -> list[Words]:
        return [Words.of(each, [self.entry.name]) for each, _ in self.places]

    @property
    def notes(self) -> Iterator[Named]:
        """Those of the entry and its parts that have a ruling or an erratum."""
        entries = (self.entry, *(part for part, _ in self.parts))
        return (each for each in entries if each.ruling or each.erratum)


def words_in(texts: Iterable[str]) -> str:
    return "".join(f" {word}" for word in re.findall(r"\w+", folded(" ".join(texts))))


def links(kind: str, entries: Iterable[Named | None]) -> list[Link]:
    return [Link(kind, entry) for entry in entries if entry]
