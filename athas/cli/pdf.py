"""`athas pdf`: a character file as a sheet."""

import argparse
import sys
from pathlib import Path
from typing import Any

from athas.cli import check, prepare
from rules.engine.files import NotACharacterFile


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "pdf",
        help="render a character file as a PDF",
        epilog="Exits 0 if it is legal, 1 if entries had to be left out, 2 if no PDF was made.",
    )
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("-o", "--output", metavar="OUT", type=Path, required=True)
    parser.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    prepare.database()
    from characters import pdf  # these need Django's apps
    from characters.importing.arrivals import arrive
    from rules import checking

    try:
        arrival = arrive(checking.read_file(check.content(options.file)))
    except NotACharacterFile as cause:
        return _failed(f"{options.file}: {cause}")
    if options.output.exists() and options.output.samefile(options.file):
        return _failed(f"{options.output} is the character file itself. Choose another output.")
    page = pdf.sheet(arrival.builder, arrival.portrait)
    try:
        options.output.write_bytes(pdf.render([page], str(arrival.character), options.paper))
    except pdf.press.PressFailed as cause:
        return _failed(str(cause))
    except OSError as error:
        return _failed(f"Cannot write {options.output}: {error.strerror}.")
    refused = [f"Left out {each['name']}. {each['problem']}" for each in arrival.character.refused]
    for line in (*arrival.told, *refused):
        print(check.printable(line), file=sys.stderr)
    return check.HAS_PROBLEMS if refused else check.LEGAL


def _failed(cause: str) -> int:
    print(cause, file=sys.stderr)
    return check.NOT_A_CHARACTER
