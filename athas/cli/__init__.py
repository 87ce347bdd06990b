"""The `athas` command. Any subcommand that it does not know goes to Django."""

import argparse
import atexit
import gc
import os
import sys
from importlib.metadata import version
from io import TextIOWrapper

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import connections

from athas.cli import backups, check, fights, invent, pdf, prepare, serve

# Django commands that run without migrating first: they inspect the database, or need none.
UNPREPARED = {
    "check",
    "dbshell",
    "help",
    "makemigrations",
    "migrate",
    "showmigrations",
    "sqlmigrate",
}


def _exit_quickly() -> None:
    """Python's last search for garbage takes a fifth of a short command's time, for nothing."""
    if settings.configured:
        connections.close_all()  # so that SQLite folds its log into the database
    gc.freeze()


def main() -> int:
    atexit.register(_exit_quickly)
    os.environ["DJANGO_SETTINGS_MODULE"] = "athas.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # on Windows it may be cp1252, which has no "→"
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="athas",
        description="A web character builder. With no command, it serves the site.",
        epilog="Any other command goes to Django, as in `athas createsuperuser` or `athas help`.",
    )
    parser.add_argument("--version", action="version", version=version("athas"))
    commands = parser.add_subparsers(title="commands", required=True)
    serve.add_command(commands)
    check.add_command(commands)
    fights.add_commands(commands)
    pdf.add_command(commands)
    invent.add_command(commands)
    backups.add_commands(commands)

    words = sys.argv[1:]
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words = ["serve", *words]
    try:
        deploy = words[0] == "check" and "--deploy" in words  # Django's own check
        if not deploy and (words[0] in commands.choices or words[0].startswith("-")):
            options = parser.parse_args(words)
            return int(options.run(options))
        if words[0] not in UNPREPARED:
            prepare.database()
        django.setup()  # or Django would report a wrong setting with a traceback
        execute_from_command_line(["athas", *words])
    except ImproperlyConfigured as cause:
        print(f"athas: {cause}", file=sys.stderr)
        return 2
    return 0
