"""The catalog's rows as plain data, the same on any database."""

import json
from typing import Any

from rules.games import Game, Snapshot
from rules.models import CatalogRow


def take(game: Game) -> Snapshot:
    return {
        table: _plain_rows(model.objects.prefetch_related(*_relations(model)))
        for table, model in game.catalog.items()
    }


def only_adds(old: Snapshot, new: Snapshot) -> bool:
    """True if every entry of the old snapshot stands unchanged in the new."""
    return all(
        {canonical(row) for row in rows} <= {canonical(row) for row in new.get(table, [])}
        for table, rows in old.items()
    )


def canonical(data: object) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


def _relations(model: type[CatalogRow]) -> list[str]:
    options = model._meta
    names = [field.name for field in (*options.fields, *options.many_to_many) if field.is_relation]
    for part in getattr(model, "parts", ()):
        part_model: Any = options.get_field(part).related_model
        names += [part, *(f"{part}__{name}" for name in _relations(part_model))]
    return names


def _plain_rows(rows: Any) -> list[dict[str, Any]]:
    return [_plain(row) for row in sorted(rows.all(), key=lambda row: row.natural_key())]


def _plain(row: CatalogRow) -> dict[str, Any]:
    data = {}
    for field in row._meta.fields:
        if not field.primary_key:
            value = getattr(row, field.name)
            data[field.name] = value.slug if field.is_relation and value else value
    for relation in row._meta.many_to_many:
        data[relation.name] = sorted(each.slug for each in getattr(row, relation.name).all())
    for part in getattr(row, "parts", ()):
        data[part] = _plain_rows(getattr(row, part))
    return data
