"""Checking a character file against this site's rules."""

import re

from rules.catalog import releases
from rules.engine import files
from rules.engine.problems import Finding, quoted
from rules.engine.report import Report
from rules.games import GAMES
from rules.models import Release


def read_file(content: bytes) -> files.CharacterFile:
    return files.read(content, GAMES)


def release_for(file: files.CharacterFile) -> tuple[str, list[Finding]]:
    """The release that a file names, or else the newest, with a warning if it named another."""
    wanted = file.release
    is_hash = isinstance(wanted, str) and re.fullmatch("[0-9a-f]{64}", wanted)
    if is_hash and Release.objects.filter(pk=wanted, game=file.game).exists():
        return str(wanted), []
    message = f"This site lacks the release {quoted(wanted)}, so its newest rules were used."
    return releases.newest(file.game), [Finding(None, "release", message)] if wanted else []


def check(file: files.CharacterFile) -> Report:
    release, warnings = release_for(file)
    report = GAMES[file.game].check(releases.rulebook(release), file)
    report.warnings[:0] = warnings
    return report
