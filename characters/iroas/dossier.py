"""An Iroas character for paper."""

from characters.display.dossier import Dossier, Rating, Section, Skill, Track
from characters.display.figures import Figure
from characters.iroas import sheet
from characters.iroas.builder import IroasBuilder
from characters.iroas.sheet import Belonging

WEAPON = (("Weapon", 5), ("Skill", 4), ("To hit", 2), ("Damage", 2), ("Parry", 2))


def of(builder: IroasBuilder) -> Dossier:
    shown, track = sheet.body(builder), builder.track
    parries = {each.id.removeprefix("parry-"): each.shown for each in shown["parries"]}
    weapons = [
        (each["weapon"].name, each["skill"].name, *[f.shown for f in each["figures"]], "")[:5]
        for each in shown["attacks"]
    ]
    lifepath = [
        (each.title, "" if each.option.name == each.title else each.option.name, each.option.text)
        for each in builder.build.lifepath.values()
    ]
    marks = "x" * track.lethal + "/" * track.bruising
    armor = next(iter(builder.sheet.armors), None)
    return Dossier(
        accent="#4a5c1c",
        ratings=[Rating(each.name, each.shown, scale) for each, scale in shown["attributes"]],
        figures=[
            *(Rating(e.name, e.shown) for e in shown["derived"] if e.id != "health"),
            Rating("Armor", str(armor.rating if armor else 0)),
            *(Rating(each.name, each.shown) for each in shown["funds"]),
        ],
        tracks=[Track("Health", builder.sheet.health.value, marks, "/ bruising   × lethal")],
        skills={
            group.title(): [_skill(each, parries) for each in figures]
            for group, figures in shown["skill_groups"].items()
        },
        skill_key="Roll a d6 for each point of an attribute, and add the skill and its boons.",
        sections=[
            Section("Weapons", weapons, WEAPON, vital=True, lines=4),
            Section("Ravdoi", [_belonging(each) for each in shown["ravdoi"]], lines=6),
            Section("Gear", [_belonging(each) for each in shown["gear"]], lines=10),
            Section("Lifepath", lifepath, brief=False, lines=8),
        ],
    )


def _skill(figure: Figure, parries: dict[str, str]) -> Skill:
    parry = parries.get(figure.id.removeprefix("skill-"))
    boons = sum(part.amount for part in figure.total.reminders)
    notes = [f"+{boons} boon" if boons else "", f"Parry {parry}" if parry else ""]
    return Skill(figure.name, "", figure.total.value, ", ".join(filter(None, notes)))


def _belonging(each: Belonging) -> tuple[str, str, str]:
    facts = ", ".join(fact.words for fact in each.facts)
    return each.name, each.warning, f"{facts}. {each.text}"
