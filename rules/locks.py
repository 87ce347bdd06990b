"""Locks that hold across every process on one database."""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.db import connection


def until_commit(name: str) -> None:
    """Lock until the transaction ends. On SQLite, the transaction is already the only writer."""
    _advisory("pg_advisory_xact_lock", name)


@contextmanager
def held(name: str) -> Iterator[None]:
    """Lock across several transactions. It does nothing on SQLite, so lock a file there too."""
    _advisory("pg_advisory_lock", name)
    try:
        yield
    finally:
        _advisory("pg_advisory_unlock", name)


def _advisory(function: str, name: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(%s)", [crc32(f"athas {name}".encode())])
