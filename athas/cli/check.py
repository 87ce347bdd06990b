"""`athas check`: the verdict on character files."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import Any

from athas.cli import prepare
from rules.engine.files import MAX_BYTES, NotACharacterFile
from rules.engine.problems import Finding, counted
from rules.engine.report import Report

LEGAL, HAS_PROBLEMS, NOT_A_CHARACTER = 0, 1, 2


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "check",
        help="check character files",
        epilog="Exits 0 if all are legal, 1 if any has problems, 2 if any is not a character file.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true", help="print one JSON report a line")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    prepare.database()
    from rules import checking  # it needs Django's apps

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that a terminal cannot show
    status = LEGAL
    for path in options.files:
        try:
            file = checking.read_file(content(path))
        except NotACharacterFile as cause:
            status = NOT_A_CHARACTER
            print(json.dumps({"error": str(cause)}) if options.json else f"{path}: {cause}")
            continue
        report = checking.check(file)
        status = max(status, LEGAL if report.legal else HAS_PROBLEMS)
        print(json.dumps(report.as_json()) if options.json else _readable(path, file.name, report))
    return status


def content(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise NotACharacterFile(f"Cannot read {path}: {error.strerror}.") from None


def _readable(path: Path, name: str, report: Report) -> str:
    verdict = "is legal" if report.legal else f"has {counted(len(report.problems), 'problem')}"
    lines = [
        f"{path}: {name or 'The character'} {verdict}.",
        *report.outline,
        *(_finding("Problem", problem) for problem in report.problems),
        *(_finding("Warning", warning) for warning in report.warnings),
    ]
    return "\n  ".join(printable(line) for line in lines)


def _finding(kind: str, finding: Finding) -> str:
    where = "" if finding.entry is None else f" in entry {finding.entry}"
    return f"{kind}{where} ({finding.code}): {finding.message}"


def printable(line: str) -> str:
    """Blank out control characters, so that a file's text cannot drive the terminal."""
    return "".join(" " if ord(c) < 32 or 127 <= ord(c) < 160 else c for c in line)
