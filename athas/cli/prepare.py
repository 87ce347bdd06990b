"""Making the data folder ready. Doing it again changes nothing, and is quick."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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

from athas import environment, home
from athas.apps import StaticFiles
from rules import locks

PREPARED = "prepared"  # in the database's own cache table


def database() -> bool:
    with reaching_the_database(), alone():
        return migrate()


@contextmanager
def reaching_the_database() -> Iterator[None]:
    django.setup()
    try:
        _check_encoding()
        yield
    except DatabaseError as error:
        name, cause = connection.settings_dict["NAME"], " ".join(str(error).split())
        raise ImproperlyConfigured(f"Cannot use the database {name}: {cause}") from error


def _check_encoding() -> None:
    """Otherwise the first migration would stop halfway, at a minus sign."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SHOW server_encoding")
            if (encoding := cursor.fetchone()[0]) != "UTF8":
                raise DatabaseError(f"its encoding is {encoding}, and should be UTF8.")


@contextmanager
def alone() -> Iterator[None]:
    """Several servers may start at once, on one folder or on one database."""
    with ExitStack() as stack:
        if connection.vendor == "sqlite":
            name = connection.settings_dict["NAME"]
            try:
                stack.enter_context(FileLock(f"{name}.lock"))
            except OSError as error:
                raise DatabaseError(f"its folder cannot be written ({error.strerror}).") from None
        stack.enter_context(locks.held("prepare"))
        yield


def migrate() -> bool:
    """It also syncs the fixtures and publishes the rules. Returns whether any of that was due."""
    cached = settings.CACHES["default"]["LOCATION"] in connection.introspection.table_names()
    due = not cached or cache.get(PREPARED) != _migrations_and_fixtures()
    if due:
        call_command("migrate", interactive=False, verbosity=0)
        cache.set(PREPARED, _migrations_and_fixtures(), timeout=None)
    share_secret_key()
    return due


def share_secret_key() -> None:
    """The first server's key becomes everyone's, so that a session is good on all of them."""
    from athas.hosting.models import SiteKey

    stored = SiteKey._meta.db_table in connection.introspection.table_names()
    if stored and not environment.text("ATHAS_SECRET_KEY"):
        key = SiteKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})[0].key
        settings.SECRET_KEY = home.secret_key(settings.HOME, shared=key)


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
    with FileLock(settings.HOME / "static.lock"):
        if not stamp.exists() or stamp.read_text() != sources.hexdigest():
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(sources.hexdigest())
