import gc
import os
from unittest import mock

import pytest
from _pytest import runner
from django.apps import apps
from django.core.cache import cache
from django.core.management.commands import migrate
from django.db import connection
from django.test import Client
from hypothesis import HealthCheck, settings

from tests.support.visitor import Visitor

# Playwright keeps an event loop running in the thread that the tests use.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def django_db_setup(request):
    """Make the tables as a first start does. test_first_start.py compares that with `migrate`."""
    from athas.hosting import schema

    handle = migrate.Command.handle

    def quickly(*args, **options):
        reused = connection.introspection.table_names()
        return handle(*args, **options) if reused else schema.create()

    with mock.patch.object(migrate.Command, "handle", quickly):
        request.getfixturevalue("django_db_setup")  # pytest-django's


@pytest.fixture(scope="session")
def rulebooks(django_db_setup, django_db_blocker):
    from rules.catalog import releases
    from rules.games import GAMES

    with django_db_blocker.unblock():
        return {game: releases.rulebook(releases.newest(game)) for game in GAMES}


@pytest.fixture
def db(request):
    """Beside `transactional_db`, pytest-django's would bring back the flush that it avoids."""
    commits = "transactional_db" in request.fixturenames
    request.getfixturevalue("transactional_db" if commits else "db")


@pytest.fixture
def transactional_db(django_db_setup, django_db_blocker):
    """Django's would flush the catalog too, and take seconds to load it again."""
    with django_db_blocker.unblock():
        yield
        for model in (
            "parties.Party",
            "characters.Player",
            "characters.Roll",
            "characters.Tally",
            "accounts.User",
            "sessions.Session",
        ):
            apps.get_model(model).objects.all().delete()
        cache.clear()


def signed_in(django_user_model, name, **fields):
    client = Client()
    client.force_login(django_user_model.objects.create_user(name, **fields))
    return Visitor(client)


@pytest.fixture
def owner(django_user_model):
    return signed_in(django_user_model, "owner")


@pytest.fixture
def gm(django_user_model):
    """Runs games and even the site, but has been shown no one's character."""
    return signed_in(django_user_model, "gm", is_staff=True, is_superuser=True)


@pytest.fixture
def stranger(django_user_model):
    return signed_in(django_user_model, "stranger")


@pytest.fixture
def editor(django_user_model):
    from tests.support.editor import Editor

    client = signed_in(django_user_model, "editor").client
    user = django_user_model.objects.get(username="editor")
    user.groups.add(apps.get_model("auth.Group").objects.get(name="Rules editors"))
    return Editor(client)


@pytest.fixture
def guest(db):
    return Visitor(Client())


@pytest.fixture
def clock(monkeypatch):
    """The time that rate limits see, which stands still at the start of an hour."""
    now = [1_800_000_000]
    monkeypatch.setattr("characters.limits.time", lambda: now[0])
    return now


def pytest_collection_finish():
    """Modules and tests last the whole run, so no search for garbage need visit them."""
    gc.freeze()


def pytest_runtest_protocol(item, nextitem):
    """As pytest's own, from a huge frame, whose block of memory has room for every later call.

    Python maps and unmaps 16 KB each time that calls cross the end of a block of frames. At the
    depth of a template in a test, that is an eighth of the run.
    """
    return runner.pytest_runtest_protocol(item, nextitem)


pytest_runtest_protocol.__code__ = pytest_runtest_protocol.__code__.replace(co_stacksize=2**16)


def pytest_runtest_setup():
    """The site's own thresholds, which come back whenever its settings are read, are lower."""
    gc.set_threshold(100_000, 20, 100)


def pytest_collection_modifyitems(config, items):
    """On PostgreSQL, leave out the tests that cannot tell one database from another."""
    if connection.vendor != "sqlite":
        same = [item for item in items if not _uses_the_database(item)]
        config.hook.pytest_deselected(items=same)
        items[:] = [item for item in items if _uses_the_database(item)]


@pytest.hookimpl(specname="pytest_collection_modifyitems", trylast=True)
def pytest_keep_a_database(items):
    """Rulebooks are read from it, and pytest-django makes none unless a chosen test asks."""
    if not any(map(_uses_the_database, items)):
        for item in [each for each in items if "rulebooks" in each.fixturenames][:1]:
            item.add_marker(pytest.mark.django_db)


def _uses_the_database(item):
    if "page" in item.fixturenames or item.get_closest_marker("one_database"):
        return False
    return bool(
        item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}
    )
