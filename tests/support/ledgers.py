"""Short ways to write ledgers and character files."""

import json
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return json.loads((CASES / f"{name}.json").read_text())


def file_of(ledger, game="darksun", **keys):
    return {"format": "athas-character", "version": 1, "game": game, "ledger": ledger} | keys


def checked(file):
    from rules import checking

    return checking.check(checking.read_file(json.dumps(file).encode())).as_json()


def codes(report):
    return [(problem["entry"], problem["code"]) for problem in report["problems"]]


def do(kind, **keys):
    return {"do": kind.replace("_", "-"), **keys}


def opening(race, first, second, *free):
    entries = [do("race", race=race), do("career", specialisations=[first, second])]
    return entries + ([do("free-ranks", source="career", skills=list(free))] if free else [])


def cells(tree, *keys):
    return [do("talent", tree=tree, cell=key) for key in keys]


def bought(*items):
    return [do("buy", id=item, item=item) for item in items]


MUL = opening(
    "mul", "gladiator", "thug", "brawl", "brawl", "melee-light", "melee-heavy", "coercion", "charm"
)
RICH = [do("award", xp=1000), do("money", bits=1_000_000)]
FINISH = [
    do("motivation", motivations=["fame"]),
    do("wild-talent", wild_talent="psionic-charge"),
    do("finish", pocket_money=40),
]


def lifepath(*choices):
    """Each choice is an option and its picks, as in "male strength"."""
    steps = (
        "nation",
        "gender",
        "size",
        "age",
        "early-life",
        "environment",
        "current-life",
        "bonus",
    )
    return [
        do("step", step=step, option=choice.split()[0], picks=choice.split()[1:])
        for step, choice in zip(steps, choices, strict=False)
    ]


CORKY = (
    "aspida",
    "male strength",
    "huge",
    "youth",
    "street-rat intimidate",
    "coast",
    "infantry edged-weapons",
    "bonus charisma",
)

ARCANIST = [
    do("specialisation", specialisation="arcana"),
    *cells("arcana", "r1c2"),
    *[do("skill", skill="arcana")] * 2,
    do("skill", skill="education"),
]
ENHANCER = [
    *[do("skill", skill="psionics")] * 2,
    *(do("power", power="enhance", cell=cell) for cell in ("base", "r1c2", "r1c3", "r2c2", "r3c2")),
]
