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
LEAST_RESPACED = 5  # letters; fewer would be found across any two words


class Link(NamedTuple):
    kind: str
    entry: Named


class Words(NamedTuple):
    """An entry as a search sees it. Each holds the one before, and each word follows a space."""

    name: str
    headings: str
    everything: str

    @classmethod
    def of(cls, entry: Named, headings: Iterable[str], more: Iterable[str] = ()) -> "Words":
        name = _words([entry.name])
        heading = name + _words(headings)
        return cls(name, heading, heading + _words([*_texts(entry), *more]))


def _texts(entry: Named) -> list[str]:
    ruling = ["rulings", entry.ruling] if entry.ruling else []
    return [entry.text, *ruling, *(["errata erratum", entry.erratum] if entry.erratum else [])]


@dataclass(frozen=True, eq=False)
class Article:
    kind: str
    entry: Named
    facts: Sequence[Fact] = ()
    links: Sequence[tuple[str, Iterable[Link]]] = ()  # under headings; empty ones are left out
    parts: Sequence[tuple[Named, str]] = ()  # what belongs to it, each with a few words on it
    parts_heading: str = ""
    more: Sequence[str] = ()  # text that its page shows in its own way
    inside: Sequence[tuple[Named, str]] = ()  # entries that it shows so, each with an anchor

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
        """What stands inside it, each with its anchor on the page."""
        return [*((part, part.slug) for part, _ in self.parts), *self.inside]

    @cached_property
    def place_words(self) -> list[Words]:
        return [Words.of(each, [self.entry.name]) for each, _ in self.places]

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


class Search:
    def __init__(self, text: str) -> None:
        self.words = [f" {word}" for word in _words([text]).split()]
        self.letters = "".join(self.words).replace(" ", "")
        # The same letters with spaces anywhere: "autofire" finds Auto-fire, "quick sand" Quicksand.
        self.respaced = re.compile(f" {' ?'.join(self.letters)}s?\\b")

    def closeness(self, words: Words, section: str = "") -> int | None:
        """How well some words answer the search, 0 being best. Each sought must start one."""
        if words.name.replace(" ", "") == self.letters:
            return 0
        if all(word.strip() in words.name for word in self.words):
            return 1 if all(word in words.name for word in self.words) else 2
        for rank, text in enumerate((words.headings, words.everything), 3):
            found = all(word in text or word in section for word in self.words)
            if found or (len(self.letters) >= LEAST_RESPACED and self.respaced.search(text)):
                return rank
        return None

    def hit(self, game: str, article: Article) -> tuple[int, "Hit"] | None:
        """With its rank. It names what inside the article matched, if that matches better."""
        section = GAMES[game].kinds[article.kind]
        rank = self.closeness(article.words, _section_words(section))
        if rank is None:
            return None
        hit = Hit(game, section, article, article.entry)
        if rank < 3 or not article.places:
            return rank, hit
        best = self.closeness(Words.of(article.entry, [section, *(f.words for f in article.facts)]))
        for (entry, anchor), words in zip(article.places, article.place_words, strict=True):
            if (inner := self.closeness(words)) is not None and (best is None or inner < best):
                best, hit = inner, Hit(game, section, article, entry, anchor)
        return rank, hit

    @property
    def asks_for_rulings(self) -> bool:
        return any(len(w) > 4 and w in " rulings errata erratum" for w in self.words)


class Hit(NamedTuple):
    game: str
    section: str
    article: Article
    entry: Named  # the article's own, or one inside it
    anchor: str = ""


@lru_cache(maxsize=128)
def _section_words(section: str) -> str:
    return _words([section])


def links(kind: str, entries: Iterable[Named | None]) -> list[Link]:
    return [Link(kind, entry) for entry in entries if entry]
