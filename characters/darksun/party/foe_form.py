"""The form for a GM's own foe. What is typed is read as an adversary file would be."""

from typing import Any

from django import forms

from characters.forms import TextField, number_field
from characters.parties.models import MAX_FOE_NAME
from characters.parties.workshop.foes import MAX_BLOCK
from characters.parties.workshop.games import Block
from rules.darksun.engine.asking import adversary_files, own_foes
from rules.darksun.engine.asking.shapes import read
from rules.darksun.engine.play.stat_blocks import MAX_RATING, StatBlock
from rules.darksun.engine.rulebook import CHARACTERISTICS, Rulebook
from rules.engine.play import MAX_HARM
from rules.engine.problems import Code, Refusal, quoted

MAX_TEXT = MAX_BLOCK
LISTS = ("skills", "talents", "attacks", "abilities", "gear")
COLUMNS = ("name", "skill", "damage", "critical", "range", "qualities")
EXAMPLE = "Spear; Melee (Light); 6; 3; engaged; Pierce 1, Defensive 1"


def _rating(initial: int, **more: Any) -> forms.IntegerField:
    return number_field(0, MAX_RATING, initial=initial, **more)


def _lines(help_text: str = "") -> TextField:
    widget = forms.Textarea({"rows": 3})
    return TextField(lines=True, max_length=MAX_TEXT, widget=widget, help_text=help_text)


class FoeForm(forms.Form):
    name = TextField(max_length=MAX_FOE_NAME, required=True)
    type = forms.ChoiceField(
        choices=[(e, e.title()) for e in adversary_files.TIERS], initial="rival"
    )
    brawn, agility, intellect, cunning, willpower, presence = (_rating(2) for _ in CHARACTERISTICS)
    soak = number_field(0, MAX_HARM, initial=3)
    wounds = number_field(0, MAX_HARM, label="Wound threshold", initial=10)
    strain = number_field(1, MAX_HARM, label="Any strain threshold", required=False)
    melee = _rating(0, label="Melee defense")
    ranged = _rating(0, label="Ranged defense")
    skills = TextField(
        max_length=MAX_TEXT, help_text="Such as: Brawl 2, Cool 1. Minions need no ranks."
    )
    talents = TextField(max_length=MAX_TEXT, help_text="Such as: Adversary 1, Durable 2.")
    attacks = _lines(
        f"One a line: name; skill; damage; critical; range; qualities. As in “{EXAMPLE}”."
    )
    abilities = _lines("One a line, as name: what it does.")
    gear = _lines("One a line.")
    description = _lines()
    notes = _lines("What its file held that has no meaning here.")


def initial(book: Rulebook, block: Block) -> dict[str, Any]:
    weapons = own_foes.as_shared(book, block)["weapons"]
    abilities = (": ".join(filter(None, [e["name"], e["text"]])) for e in block["abilities"])
    return {
        **{key: block[key] for key in ("name", "type", "soak", "wounds", "strain")},
        **block["characteristics"],
        **block["defenses"],
        "skills": ", ".join(own_foes.rated(book.skills, block["skills"])),
        "talents": ", ".join(own_foes.rated(book.talents, block["talents"])),
        "attacks": "\n".join(map(_attack_line, weapons)),
        "abilities": "\n".join(" ".join(each.split()) for each in abilities),
        "gear": "\n".join(block.get("gear", ())),
        "description": block.get("description", ""),
        # The sentences on unknown names are written afresh with each save.
        "notes": "\n".join(
            e for e in block.get("unread", ()) if not e.endswith(adversary_files.NOT_HERE)
        ),
    }


def _attack_line(weapon: Block) -> str:
    cells = weapon | {
        "critical": weapon["critical"] or "-",
        "qualities": ", ".join(weapon["qualities"]),
    }
    return "; ".join(str(cells[each]).replace(";", ",") for each in COLUMNS).removesuffix("; ")


def block_from(book: Rulebook, answers: dict[str, Any], old: Block) -> Block:
    def read_with(*attacks: str) -> Block:
        weapons = [
            dict(zip(COLUMNS, each.split(";", len(COLUMNS) - 1), strict=False)) for each in attacks
        ]
        block: Block = adversary_files.answer(book, [_shared(answers) | {"weapons": weapons}])[
            "foes"
        ][0]
        return block

    lines = [each for each in answers["attacks"].splitlines() if each.strip()]
    block = read_with(*lines)
    read(StatBlock, block, "foe")
    if len(block["attacks"]) < len(lines):
        wrong = next(each for each in lines if not read_with(each)["attacks"])
        message = (
            f"The attack {quoted(wrong)} needs a skill, damage and a range, as in “{EXAMPLE}”."
        )
        raise Refusal(Code.BAD_CHOICE, message)
    block["unread"] += filter(str.strip, answers["notes"].splitlines())
    if not old:
        return block
    # A list that was not touched stays as it was, since text cannot hold every odd name.
    was, same_type = initial(book, old), answers["type"] == old["type"]
    kept = {key: old[key] for key in LISTS if key in old and same_type and was[key] == answers[key]}
    return block | kept | {"tags": old.get("tags", [])}


def _shared(answers: dict[str, Any]) -> Block:
    derived = {key: answers[key] for key in ("soak", "wounds", "strain")}
    abilities = (each.partition(":") for each in answers["abilities"].splitlines() if each.strip())
    return {
        **{key: answers[key] for key in ("name", "type", "skills", "talents", "description")},
        "gear": answers["gear"].splitlines(),
        "characteristics": {slug: answers[slug] for slug in CHARACTERISTICS},
        "derived": derived | {"defence": [answers["melee"], answers["ranged"]]},
        "abilities": [{"name": name, "description": text} for name, _, text in abilities],
    }
