"""Making the data folder ready. Doing it again changes nothing, and is quick."""

import hashlib
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from athas.apps import StaticFiles

PREPARED = "prepared"  # in the database's own cache table, so that it travels with a backup


def database() -> None:
    """Migrate, which also syncs the fixtures and publishes the rules."""
    django.setup()
    with _lock():
        try:
            cached = (
                settings.CACHES["default"]["LOCATION"] in connection.introspection.table_names()
            )
            if not cached or cache.get(PREPARED) != _migrations_and_fixtures():
                call_command("migrate", interactive=False, verbosity=0)
                cache.set(PREPARED, _migrations_and_fixtures(), timeout=None)
        except DatabaseError as error:
            name = connection.settings_dict["NAME"]
            raise ImproperlyConfigured(f"Cannot use the database {name}: {error}.") from error


def _migrations_and_fixtures() -> str:
    """A digest of all that decides whether `migrate` has anything to do."""
    paths = [p for app in apps.get_app_configs() for p in Path(app.path).glob("migrations/*.py")]
    paths += Path(settings.FIXTURE_DIRS[0]).glob("*/*.yaml")
    digest = hashlib.sha256(
        str(sorted(MigrationRecorder(connection).applied_migrations())).encode()
    )
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def static_files() -> None:
    """Hash and compress the static files, unless these same ones already were."""
    sources = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(
            finder.list(StaticFiles.ignore_patterns), key=lambda found: found[0]
        ):
            sources.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    with _lock():
        if not stamp.exists() or stamp.read_text() != sources.hexdigest():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(sources.hexdigest())


def _lock() -> FileLock:
    # Several commands may meet on one fresh folder.
    return FileLock(settings.HOME / "prepare.lock")
