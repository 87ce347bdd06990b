"""What differs between two states of a catalog, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.text import capfirst

from rules.catalog import snapshots
from rules.catalog.snapshots import Key, Row
from rules.games import Game, Snapshot
from rules.models import CatalogRow


class Difference(NamedTuple):
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before or 'none'} → {self.after or 'none'}"


class EntryChange(NamedTuple):
    key: Key
    noun: str
    name: str
    verb: str  # Added, Deleted, Retired or Changed
    differences: list[Difference]
    reworded: bool  # a text field differs, so the editor may mark it as a correction

    def __str__(self) -> str:
        details = "".join(f"\n    {each}" for each in self.differences)
        return f"{self.verb} {self.noun} {self.name}{details}"


def between(game: Game, old: Snapshot, new: Snapshot) -> list[EntryChange]:
    before, after = snapshots.keyed(old), snapshots.keyed(new)
    changes = (
        of_entry(game, key, before.get(key), after.get(key))
        for key in sorted(before.keys() | after.keys())
        if before.get(key) != after.get(key)
    )
    return [each for each in changes if each.differences or each.verb != "Changed"]


def of_entry(game: Game, key: Key, before: Row | None, after: Row | None) -> EntryChange:
    model = game.catalog[key[0]]
    noun, name = str(model._meta.verbose_name), (after or before or {})["name"]
    if before is None or after is None:
        return EntryChange(key, noun, name, "Added" if after else "Deleted", [], False)
    verb = "Retired" if after.get("retired") and not before.get("retired") else "Changed"
    reworded = snapshots.corrected(model, before, before, after) != before
    found = list(differences(game, model, before, after))
    return EntryChange(key, noun, name, verb, found, reworded)


def differences(
    game: Game, model: type[CatalogRow], before: Row, after: Row
) -> Iterator[Difference]:
    for field in (*model._meta.fields, *model._meta.many_to_many):
        name = field.name
        if name in before and name in after and before[name] != after[name]:
            was, now = (_words(game, model, field, each[name]) for each in (before, after))
            yield Difference(capfirst(str(field.verbose_name)), was, now)
    for name, part in snapshots.parts_of(model).items():
        old, new = (snapshots.keyed_parts(part, e.get(name, ())) for e in (before, after))
        for key in old | new:
            label = _label(game, part, new.get(key) or old[key])
            if key in old and key in new:
                for each in differences(game, part, old[key], new[key]):
                    yield each._replace(what=f"{label}, {each.what.lower()}")
            else:
                yield Difference(label, *(_gist(game, part, e.get(key)) for e in (old, new)))


def _label(game: Game, part: type[CatalogRow], row: Row) -> str:
    if "name" in row:
        return str(row["name"])
    fields: list[Any] = [part._meta.get_field(name) for name in part.key_fields[1:]]
    return capfirst(", ".join(_labelled(game, part, fields, row)))


def _gist(game: Game, part: type[CatalogRow], row: Row | None) -> str:
    if row is None:
        return ""
    fields = (f for f in (*part._meta.fields, *part._meta.many_to_many) if row.get(f.name))
    shown = [f for f in fields if f.name not in (*part.key_fields, "name", "position")]
    return "; ".join(_labelled(game, part, shown, row)) or "there"


def _labelled(game: Game, part: type[CatalogRow], fields: list[Any], row: Row) -> list[str]:
    return [f"{f.verbose_name} {_words(game, part, f, row[f.name])}" for f in fields]


def _words(game: Game, model: type[CatalogRow], field: Any, value: Any) -> str:
    if field.is_relation:
        slugs = (value if isinstance(value, list) else [value]) if value else []
        names = dict(field.related_model.objects.filter(slug__in=slugs).values_list("slug", "name"))
        return ", ".join(str(names.get(slug, slug)) for slug in slugs)
    if notation := game.notation(model, field.name):
        return notation.write(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
