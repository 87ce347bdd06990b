"""`athas attack`, `forecast` and `foes`. Each reads JSON files, and stores nothing."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from athas.cli import check, prepare
from rules.engine.files import MAX_FOES_BYTES, NotACharacterFile
from rules.engine.problems import Refusal, counted, listed

ANSWERED, BAD_REQUEST = 0, 2
Answer = dict[str, Any]


def add_commands(commands: Any) -> None:
    for name, purpose, in_words in (
        ("attack", "work out attacks", _attack),
        ("forecast", "simulate fights, to see how they are likely to go", _forecast),
        ("foes", "read adversary files, as Genesys and Star Wars GMs share them", _foes),
    ):
        epilog = "Exits 0 if all were answered, and 2 if any is bad. Nothing is stored."
        parser = commands.add_parser(name, help=purpose, epilog=epilog)
        parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
        parser.add_argument("--json", action="store_true", help="print one JSON answer a line")
        parser.set_defaults(run=partial(run, name, in_words))


def run(name: str, in_words: Callable[[Answer], list[str]], options: argparse.Namespace) -> int:
    prepare.database()
    from rules import checking  # it needs Django's apps

    status = ANSWERED
    for path in options.files:
        try:
            answer = getattr(checking, name)(check.content(path, MAX_FOES_BYTES))
        except (NotACharacterFile, Refusal) as cause:
            status, answer = BAD_REQUEST, {"error": str(cause)}
        if options.json:
            print(json.dumps(answer))
        else:
            lines = [answer["error"]] if "error" in answer else in_words(answer)
            print(f"{path}: " + "\n  ".join(map(check.printable, lines)))
    return status


def _forecast(answer: Answer) -> list[str]:
    return [
        f"The party wins {answer['party_wins']:.0%} of fights, in {answer['rounds']:.1f} rounds.",
        f"Each character goes down in {listed(f'{each:.0%}' for each in answer['down'])}.",
        "No talent is used, and no one moves, heals or flees.",
    ]


def _foes(answer: Answer) -> list[str]:
    lines = [f"{counted(len(answer['foes']), 'foe')}.", *answer.get("unread", ())]
    for foe in answer["foes"]:
        attacks = counted(len(foe["attacks"]), "attack")
        lines.append(
            f"{foe['name']} ({foe['type']}): soak {foe['soak']}, wounds {foe['wounds']}, {attacks}."
        )
        lines += (f"  {each}" for each in foe["unread"])
    return lines


def _attack(answer: Answer) -> list[str]:
    said = [", ".join(f"{number} {die}" for die, number in answer["pool"].items() if number) + "."]
    if not (outcome := answer.get("outcome")):
        return said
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
    return said
