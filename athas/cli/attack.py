"""`athas attack`: the pool and the outcome of attacks."""

import argparse
import json
from pathlib import Path
from typing import Any

from athas.cli import check, prepare
from rules.engine.files import NotACharacterFile
from rules.engine.problems import Refusal, counted

ANSWERED, BAD_REQUEST = 0, 2


def add_command(commands: Any) -> None:
    parser = commands.add_parser(
        "attack",
        help="work out attacks, each from a JSON file",
        epilog="Exits 0 if all were answered, and 2 if any request is bad. Nothing is stored.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true", help="print one JSON answer a line")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    prepare.database()
    from rules import checking  # it needs Django's apps

    status = ANSWERED
    for path in options.files:
        try:
            answer = checking.attack(check.content(path))
        except (NotACharacterFile, Refusal) as cause:
            status, answer = BAD_REQUEST, {"error": str(cause)}
        print(json.dumps(answer) if options.json else check.printable(f"{path}: {_words(answer)}"))
    return status


def _words(answer: dict[str, Any]) -> str:
    if "error" in answer:
        return str(answer["error"])
    said = [", ".join(f"{number} {die}" for die, number in answer["pool"].items() if number) + "."]
    if not (outcome := answer.get("outcome")):
        return said[0]
    taken = (
        f"{outcome['strain']} strain" if outcome["strain"] else counted(outcome["wounds"], "wound")
    )
    said.append(f"A hit for {outcome['damage']} damage: {taken}." if outcome["hit"] else "A miss.")
    if outcome["critical"] is not None:
        said.append(f"A Critical Injury is on offer, at {outcome['critical']:+}.")
    if outcome["breaks"]:
        said.append("The weapon can break.")
    if "standing" in outcome:
        said.append(f"{outcome['standing']} left standing.")
    return " ".join(said)
