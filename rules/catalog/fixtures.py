"""Bringing the shipped fixtures into the catalog without undoing an admin's work."""

import hashlib
import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from django.apps import apps
from django.conf import settings
from django.core import serializers
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError
from django.core.serializers.pyyaml import SafeLoader  # type: ignore[attr-defined]
from django.db import connection, transaction
from django.db.models import Model

from rules.models import CatalogEntry, CatalogRow, ShippedRow

logger = logging.getLogger(__name__)
Fixture = dict[str, Any]


def folder(game: str) -> Path:
    return Path(settings.FIXTURE_DIRS[0]) / game


def shipped(game: str) -> Iterator[Fixture]:
    """Every row, in the files' order: each row names only rows that come before it."""
    for path in sorted(folder(game).glob("*.yaml")):
        yield from yaml.load(path.read_bytes(), Loader=SafeLoader)


@transaction.atomic
def sync(game: str) -> int:
    """Add new rows and update unedited ones; deleted ones stay away. Returns how many changed."""
    remembered = {row.key: row for row in ShippedRow.objects.filter(game=game)}
    changed, fixtures = 0, list(shipped(game))
    models = map(apps.get_model, {fixture["model"] for fixture in fixtures})
    if not remembered and not any(model.objects.exists() for model in models):
        return _fill(game, fixtures)
    for fixture in fixtures:
        key = _key(fixture)
        record = remembered.pop(key, None)
        fingerprint = _fingerprint(fixture)
        if record and record.fingerprint == fingerprint and not record.pending:
            continue
        row = _row(key)
        stored = _stored_fingerprint(row) if row else None
        known = record.fingerprint if record else None
        if stored != fingerprint and known != fingerprint:
            if stored != known:
                pending = fixture if row else None
                ShippedRow(key=key, game=game, fingerprint=known or "", pending=pending).save()
                continue
            if not _save(fixture):
                continue
            changed += 1
        ShippedRow(key=key, game=game, fingerprint=fingerprint).save()
    return changed + sum(_withdraw(record) for record in remembered.values())


def _fill(game: str, fixtures: list[Fixture]) -> int:
    """Insert an empty catalog in bulk. Rows are numbered here, so that they can name each other."""
    tables: defaultdict[Any, list[Model]] = defaultdict(list)
    ids: dict[tuple[object, str], int] = {}
    for fixture in fixtures:
        model = apps.get_model(fixture["model"])
        row = model(pk=len(tables[model]) + 1)
        tables[model].append(row)
        if isinstance(row, CatalogEntry):
            ids[model, fixture["fields"]["slug"]] = row.pk
        for name, value in fixture["fields"].items():
            field = model._meta.get_field(name)
            if field.many_to_many:
                link = field.remote_field.through  # its columns are id, this row, the other row
                others = sorted({ids[field.related_model, slug] for [slug] in value})
                tables[link] += [link(None, row.pk, other) for other in others]
            elif field.is_relation:
                setattr(row, field.attname, value and ids[field.related_model, value[0]])
            else:
                setattr(row, name, value)
    for model, rows in tables.items():
        model.objects.bulk_create(rows)
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), list(tables)):
            cursor.execute(sql)
    records = (ShippedRow(key=_key(f), game=game, fingerprint=_fingerprint(f)) for f in fixtures)
    return len(ShippedRow.objects.bulk_create(records))


def conflicts(game: str) -> list[tuple[ShippedRow, CatalogRow]]:
    """Each row that was edited here and has since shipped differently."""
    records = ShippedRow.objects.filter(game=game, pending__isnull=False)
    return [(record, row) for record in records if (row := _row(record.key))]


def settle(record: ShippedRow, take: bool) -> bool:
    """End a conflict for good, by taking the shipped row or keeping the edited one."""
    fixture: Any = record.pending
    if take and not _save(fixture):
        return False
    record.fingerprint, record.pending = _fingerprint(fixture), None
    record.save()
    return True


def shipped_fields(record: ShippedRow) -> dict[str, Any]:
    """The shipped side of a conflict, in the form of a snapshot's row."""
    fixture: Any = record.pending
    options, values = apps.get_model(fixture["model"])._meta, fixture["fields"]
    fields = {
        f.name: values.get(f.name, f.get_default()) for f in options.fields if not f.primary_key
    }
    fields |= {
        f.name: fields[f.name][0] for f in options.fields if f.is_relation and fields[f.name]
    }
    return fields | {
        f.name: sorted(k[0] for k in values.get(f.name, ())) for f in options.many_to_many
    }


def _withdraw(record: ShippedRow) -> bool:
    """Drop an unedited part that no longer ships. Whole entries stay: characters name them."""
    row = _row(record.key)
    if not row or isinstance(row, CatalogEntry) or _stored_fingerprint(row) != record.fingerprint:
        return False
    row.delete()
    record.delete()
    return True


def _save(fixture: Fixture) -> bool:
    try:
        for row in serializers.deserialize("python", [fixture]):
            row.save()
    except DeserializationError:
        logger.warning("Left out %s: it names an entry that was deleted here.", _key(fixture))
        return False
    return True


def _key(fixture: Fixture) -> str:
    values = (fixture["fields"][name] for name in apps.get_model(fixture["model"]).key_fields)
    natural_key = [value[0] if isinstance(value, list) else value for value in values]
    return json.dumps([fixture["model"], *natural_key])


def _row(key: str) -> CatalogRow | None:
    label, *natural_key = json.loads(key)
    model = apps.get_model(label)
    try:
        row: CatalogRow = model.objects.get_by_natural_key(*natural_key)
    except model.DoesNotExist:
        return None
    return row


def _stored_fingerprint(row: CatalogRow) -> str:
    [fixture] = serializers.serialize(
        "python", [row], use_natural_foreign_keys=True, use_natural_primary_keys=True
    )
    return _fingerprint(fixture)


def _fingerprint(fixture: Fixture) -> str:
    # Defaults are left out, so that a newly added column does not look like an admin's edit.
    options = apps.get_model(fixture["model"])._meta
    values: dict[str, object] = {}
    for name, value in fixture["fields"].items():
        field = options.get_field(name)
        if field.many_to_many:
            values |= {name: sorted(map(list, value))} if value else {}
        elif value != field.get_default():
            values[name] = value
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
