"""Which characters a change of rules could touch, told without replaying them.

A character reads the catalog entries that its ledger and play state name, the entries that those
name, and so on. Except in a relation, which knows its table, any text that equals a slug counts as
naming it. So a coincidence can cause a needless check, but never a missed one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Protocol, runtime_checkable

from rules.catalog import releases, snapshots
from rules.catalog.snapshots import Key, Row
from rules.engine.entries import as_slug
from rules.models import CatalogRow, Release

Reference = tuple[type, Any] | str  # a relation's model and slug, or a word that may be any slug


@runtime_checkable
class Reads(Protocol):
    """What a game adds to say how its replay and its `whole_sheet` read the catalog.

    Every character is taken to read the whole of a table that is not listed. Neither replay nor
    `whole_sheet` may depend on an entry's `text_fields`, other than its name.
    """

    named_tables: Sequence[str]  # an entry is read only by what holds its slug
    searched_tables: Mapping[str, str]  # also read in full by what holds this word
    unread_tables: Sequence[str]


@dataclass(frozen=True)
class Reach:
    everyone: bool = False
    words: frozenset[str] = frozenset()  # a character who holds none of these is untouched

    def touches(self, *stored: object) -> bool:
        """Whether the change could matter to a character with this ledger and play state."""
        if self.everyone:
            return True
        return bool(self.words) and not self.words.isdisjoint(_words(stored))


@lru_cache(maxsize=256)
def of_update(old: str, new: str) -> Reach:
    """Between two releases, given by their hashes."""
    return between(*(releases.read(Release.objects.get(pk=each)) for each in (old, new)))


def between(old: releases.Content, new: releases.Content) -> Reach:
    game, catalog = new.game, new.game.catalog
    same_shape = old.schema_version == new.schema_version and old.snapshot.keys() <= catalog.keys()
    if not (same_shape and isinstance(game, Reads)):
        return Reach(everyone=True)
    before, after = (
        {
            (table, slug): _without_prose(catalog[table], row)
            for (table, slug), row in snapshots.keyed(each.snapshot).items()
            if table not in game.unread_tables
        }
        for each in (old, new)
    )
    # The old rows are enough: an entry that names something else now has changed in any case.
    holders: defaultdict[Reference, list[Key]] = defaultdict(list)
    for key, row in before.items():
        for reference in set(_references(catalog[key[0]], row)):
            holders[reference].append(key)

    # Work back from each changed entry to the entries that lead to it.
    waiting = [key for key in before.keys() | after.keys() if before.get(key) != after.get(key)]
    seen: set[Reference] = set()
    while waiting:
        table, slug = waiting.pop()
        leads: set[Reference] = {(catalog[table], slug), as_slug(slug)}
        if table in game.searched_tables:
            leads.add(game.searched_tables[table])
        elif table not in game.named_tables:
            return Reach(everyone=True)
        for reference in leads - seen:
            seen.add(reference)
            waiting += holders[reference]
    return Reach(words=frozenset(each for each in seen if isinstance(each, str)))


def _without_prose(model: type[CatalogRow], row: Row) -> Row:
    """The name is kept, since a sheet shows it."""
    kept = {k: value for k, value in row.items() if k == "name" or k not in model.text_fields}
    for name, part in snapshots.parts_of(model).items():
        kept[name] = [_without_prose(part, each) for each in row.get(name, ())]
    return kept


def _references(model: type[CatalogRow], row: Row) -> Iterator[Reference]:
    """All by which a row, or one of its parts, might name another entry."""
    for name, part in snapshots.parts_of(model).items():
        for each in row[name]:
            yield from _references(part, each)
    for field in (*model._meta.fields, *model._meta.many_to_many):
        if isinstance(other := field.related_model, type):
            value = row.get(field.name)
            yield from ((other, slug) for slug in (value if isinstance(value, list) else [value]))
        elif field.name not in ("slug", "name"):
            yield from _words(row.get(field.name))


def _words(data: object) -> Iterator[str]:
    """Every text in JSON data, keys included, as a slug."""
    waiting: list[Any] = [data]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield as_slug(value)
        elif isinstance(value, dict):
            waiting += (*value, *value.values())
        elif isinstance(value, list | tuple):
            waiting += value
