"""The few queries of every tap, with their SQL made once.

The ORM takes several times longer to build these than the database takes to run them.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, UUIDField
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

M = TypeVar("M", bound=Model)
SOME_ID = UUID(int=1)
ID_FIELD: "UUIDField[UUID, UUID]" = UUIDField()


class Compiled(NamedTuple):
    query: Any
    sql: str
    params: tuple[Any, ...]
    converters: Any
    names: list[str]  # of the model's own fields, which come first
    related: list[Any]  # what fills in each `select_related`


class Select(Generic[M]):
    """A query for rows of one model, asked again and again of different ids."""

    def __init__(self, rows_of: Callable[[UUID], QuerySet[M]]) -> None:
        self.rows_of = rows_of

    @cached_property
    def _compiled(self) -> Compiled:
        query = self.rows_of(SOME_ID).query
        compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [each[0] for each in compiler.select]
        names = [columns[place].target.attname for place in compiler.klass_info["select_fields"]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
        return Compiled(query, sql, params, compiler.get_converters(columns), names, related)

    def __call__(self, pk: UUID) -> list[M]:
        try:
            query, sql, params, converters, names, related = self._compiled
        except EmptyResultSet:
            return []
        database = connections[DEFAULT_DB_ALIAS]
        stand_in, wanted = (ID_FIELD.get_db_prep_value(each, database) for each in (SOME_ID, pk))
        with database.cursor() as cursor:
            cursor.execute(sql, [wanted if each == stand_in else each for each in params])
            stored = cursor.fetchall()
        rows = []
        for values in query.get_compiler(connection=database).apply_converters(stored, converters):
            rows.append(query.model.from_db(DEFAULT_DB_ALIAS, names, values[: len(names)]))
            for each in related:
                each.populate(values, rows[-1])
        return rows

    def first(self, pk: UUID) -> M | None:
        return next(iter(self(pk)), None)


def update(row: Model, names: Iterable[str]) -> None:
    """Like `row.save(update_fields=names)`, less its signals."""
    _run(row, *_update_of(type(row), *names), adding=False)


def insert(row: Model) -> None:
    """Like `row.save()` for a new row with an automatic id, less its signals."""
    [[row.pk]] = _run(row, *_insert_of(type(row)), adding=True)
    row._state.adding = False


def _run(row: Model, sql: str, fields: list[Any], adding: bool) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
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
