"""Checking a character file against this site's rules."""

import re

from rules import releases
from rules.engine import files
from rules.engine.problems import Finding, quoted
from rules.engine.report import Report
from rules.games import GAMES
from rules.models import Release


def read_file(content: bytes) -> files.CharacterFile:
    return files.read(content, GAMES)


def check(file: files.CharacterFile) -> Report:
    wanted = file.release
    known = (
        isinstance(wanted, str)
        and re.fullmatch("[0-9a-f]{64}", wanted)
        and Release.objects.filter(pk=wanted, game=file.game).exists()
    )
    book = releases.rulebook(wanted if known else releases.newest(file.game))
    report = GAMES[file.game].check(book, file)
    if wanted and not known:
        message = f"This site lacks the release {quoted(wanted)}, so its newest rules were used."
        report.warnings.insert(0, Finding(None, "release", message))
    return report
