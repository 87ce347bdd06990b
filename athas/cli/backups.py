"""`athas backup` and `athas restore`."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from athas.cli import prepare
from athas.hosting.archive import BackupError, Manifest
from rules.engine.problems import counted


def add_commands(commands: Any) -> None:
    for name, run, words in (
        ("backup", backup, "write the whole site to one file, while it runs"),
        ("restore", restore, "fill an empty site from a backup, on either database"),
    ):
        parser = commands.add_parser(name, help=words)
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.set_defaults(run=run)


def backup(options: argparse.Namespace) -> int:
    """A backup migrates nothing, so that it can be taken before an upgrade."""
    with prepare.reaching_the_database(), _told(options.file, "No backup was written."):
        from athas.hosting.backup import write  # it needs Django's apps

        prepare.share_secret_key()
        manifest = write(options.file)
    print(f"Backed up {_contents(manifest)} to {options.file}.")
    return 0


def restore(options: argparse.Namespace) -> int:
    with prepare.reaching_the_database(), prepare.alone():
        from athas.hosting.restore import restore  # it needs Django's apps

        with _told(options.file, "Nothing was changed."):
            prepare.share_secret_key()
            manifest = restore(options.file)
        prepare.migrate()
    print(f"Restored {_contents(manifest)}, as of {manifest.made_at}.")
    return 0


@contextmanager
def _told(path: Path, outcome: str) -> Iterator[None]:
    """Turn a failure into the one sentence that the command prints."""
    try:
        yield
    except BackupError as cause:
        raise ImproperlyConfigured(f"{cause} {outcome}") from None
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}. {outcome}") from None


def _contents(manifest: Manifest) -> str:
    rows = {label: table.rows for label, table in manifest.tables.items()}
    accounts, characters = (rows.get(each, 0) for each in ("accounts.user", "characters.character"))
    return f"{counted(accounts, 'account')} and {counted(characters, 'character')}"
