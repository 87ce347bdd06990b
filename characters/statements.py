"""The few queries of every tap, with their SQL made once.

The ORM takes several times longer to build these than the database takes to run them.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, UUIDField

M = TypeVar("M", bound=Model)
SOME_ID = UUID(int=1)
ID_FIELD: "UUIDField[UUID, UUID]" = UUIDField()


class Select(Generic[M]):
    """A query for whole rows of one model, asked again and again of different ids."""

    def __init__(self, rows_of: Callable[[UUID], QuerySet[M]]) -> None:
        self.rows_of = rows_of

    @cached_property
    def _compiled(self) -> tuple[QuerySet[M], str, tuple[Any, ...], Any]:
        rows = self.rows_of(SOME_ID)
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return rows, sql, params, compiler.get_converters([e[0] for e in compiler.select])

    def __call__(self, pk: UUID) -> list[M]:
        try:
            rows, sql, params, converters = self._compiled
        except EmptyResultSet:
            return []
        database = connections[DEFAULT_DB_ALIAS]
        stand_in, wanted = (ID_FIELD.get_db_prep_value(each, database) for each in (SOME_ID, pk))
        with database.cursor() as cursor:
            cursor.execute(sql, [wanted if each == stand_in else each for each in params])
            stored = cursor.fetchall()
        values = rows.query.get_compiler(connection=database).apply_converters(stored, converters)
        names = [field.attname for field in rows.model._meta.concrete_fields]
        return [rows.model.from_db(DEFAULT_DB_ALIAS, names, each) for each in values]


def update(row: Model, names: Iterable[str]) -> None:
    """Like `row.save(update_fields=names)`, less its signals."""
    _run(row, *_update_of(type(row), *names))


def insert(row: Model) -> None:
    """Like `row.save()` for a new row with an automatic id, less its signals."""
    [[row.pk]] = _run(row, *_insert_of(type(row)))
    row._state.adding = False


def _run(row: Model, sql: str, fields: list[Any]) -> list[Any]:
    database, adding = connections[DEFAULT_DB_ALIAS], row._state.adding
    values = [field.get_db_prep_save(field.pre_save(row, adding), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if adding else []


@cache
def _update_of(model: type[Model], *names: str) -> tuple[str, list[Any]]:
    fields: list[Any] = [*map(model._meta.get_field, names), model._meta.pk]
    *changed, pk = (f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(changed)} WHERE {pk}', fields


@cache
def _insert_of(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join("%s" for _ in fields)
    into = f'INSERT INTO "{model._meta.db_table}" ({columns})'
    return f'{into} VALUES ({places}) RETURNING "{model._meta.pk.column}"', fields
