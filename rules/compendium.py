"""A rulebook as articles to look up, and the search through them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules.engine.catalog import Named
from rules.engine.wording import Fact, folded
from rules.games import GAMES

MAX_SEARCH = 80


class Link(NamedTuple):
    kind: str
    entry: Named


@dataclass(frozen=True, eq=False)
class Article:
    kind: str
    entry: Named
    facts: Sequence[Fact] = ()
    links: Sequence[tuple[str, Iterable[Link]]] = ()  # under headings; empty ones are left out
    parts: Sequence[tuple[Named, str]] = ()  # what belongs to it, each with a few words on it
    parts_heading: str = ""
    more: Sequence[str] = ()  # text that its page shows in its own way

    @cached_property
    def linked(self) -> list[tuple[str, list[Link]]]:
        groups = ((heading, list(dict.fromkeys(links))) for heading, links in self.links)
        return [(heading, links) for heading, links in groups if links]

    @cached_property
    def name_words(self) -> str:
        return _words([self.entry.name])

    @cached_property
    def heading_words(self) -> str:
        names = (part.name for part, _ in self.parts)
        return _words([self.entry.name, self.kind, *names, *(fact.words for fact in self.facts)])

    @cached_property
    def all_words(self) -> str:
        entries = (self.entry, *(part for part, _ in self.parts))
        texts = (text for each in entries for text in (each.text, each.ruling, each.erratum))
        return self.heading_words + _words([*texts, *self.more])

    @property
    def notes(self) -> Iterator[Named]:
        """It and its parts, where they have a ruling or an erratum."""
        entries = (self.entry, *(part for part, _ in self.parts))
        return (each for each in entries if each.ruling or each.erratum)


def _words(texts: Iterable[str]) -> str:
    return "".join(f" {word}" for word in re.findall(r"\w+", folded(" ".join(texts))))


@lru_cache(maxsize=8)
def articles(game: str, book: Any) -> dict[tuple[str, str], Article]:
    """By kind and slug, in the order of the game's kinds."""
    place = {kind: n for n, kind in enumerate(GAMES[game].kinds)}
    found = sorted(GAMES[game].articles(book), key=lambda article: place[article.kind])
    return {(article.kind, article.entry.slug): article for article in found}


def closeness(article: Article, search: str) -> int | None:
    """How well an article answers a search, 0 being best. Every word must start one of its own."""
    phrase = _words([search])
    words = [f" {word}" for word in phrase.split()]
    if article.name_words == phrase:
        return 0
    if all(word.strip() in article.name_words for word in words):
        return 1 if all(word in article.name_words for word in words) else 2
    for rank, text in enumerate((article.heading_words, article.all_words), 3):
        if all(word in text for word in words):
            return rank
    return None


def links(kind: str, entries: Iterable[Named | None]) -> list[Link]:
    return [Link(kind, entry) for entry in entries if entry]
