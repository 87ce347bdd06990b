"""A copy of a SQLite database, made before any migration changes it."""

import logging
import sqlite3
from contextlib import closing
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

logger = logging.getLogger(__name__)


def copy_before_migrating(plan: list[Any], **kwargs: Any) -> None:
    if (
        plan
        and connection.vendor == "sqlite"
        and MigrationRecorder(connection).applied_migrations()
    ):
        path = (
            settings.HOME / "backups" / f"before-migrating-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        )
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
        logger.warning("The database is copied to %s before it is migrated.", path)
