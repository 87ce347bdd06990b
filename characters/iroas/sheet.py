"""The sheet, and the summary of it that the wizard keeps in view."""

from typing import NamedTuple

from characters.builder import Context
from characters.display.controls import undo_control
from characters.display.dossier import MOST_BOXES
from characters.display.figures import Figure
from characters.display.meters import Meter
from characters.display.tabs import tabs_of
from characters.iroas.builder import IroasBuilder
from characters.parties.fights.panel import panel as fight_panel
from characters.parties.fights.stage import Stage
from rules.engine.catalog import Named
from rules.engine.play import MAX_HARM
from rules.engine.wording import Fact, signed
from rules.iroas.engine.build import Build, HeldRavdos, Item
from rules.iroas.engine.dice import Roll
from rules.iroas.engine.entries.lifepath import RollWealth
from rules.iroas.engine.rulebook import HouseItem
from rules.iroas.engine.sheet import Attack, Sheet
from rules.iroas.facts import described, item_facts

GUARDS = ("parry", "dodge")
BEST_SKILLS = 4
ROLLED_BY = {
    "server": "rolled by the server",
    "player": "typed in from a real die",
    None: "as recorded in its file",
}


class RollFigure(NamedTuple):
    """Shown like a Figure, but as dice and a bonus."""

    id: str
    name: str
    roll: Roll
    term: Named | None

    @property
    def shown(self) -> str:
        bonus = self.roll.bonus.value
        return f"{self.roll.dice.value}d6{signed(bonus) if bonus else ''}"

    @property
    def parts(self) -> list[tuple[str, str]]:
        dice = [(part.source, f"{part.amount}d6") for part in self.roll.dice.parts]
        return dice + [(p.source, signed(int(p.amount))) for p in self.roll.bonus.parts]


def summary(builder: IroasBuilder) -> Context:
    book, sheet = builder.book, builder.sheet
    term = book.terms.get("ravdoi")
    points = Figure("points", "Ravdoi points", sheet.points, term, short="Ravdoi")
    return {
        "funds": (wealth(builder), points),
        "ratings": tuple(
            Figure(slug, each.name, sheet.attributes[slug], each, short=each.name[:3])
            for slug, each in book.attributes.items()
        ),
        "derived": derived(builder),
    }


def wealth(builder: IroasBuilder) -> Figure:
    figure = Figure("wealth", "Wealth", builder.sheet.wealth, builder.book.terms.get("wealth"))
    if builder.build.wealth_roll is not None:
        return figure
    kept = any(raw["do"] == RollWealth.do for raw in builder.wizard.pending)
    return figure._replace(instead="roll kept" if kept else "not rolled")


def derived(builder: IroasBuilder) -> tuple[Figure, ...]:
    sheet, terms = builder.sheet, builder.book.terms
    return (
        Figure("parry", "Best Parry", sheet.best_parry, terms.get("parry")),
        Figure("dodge", "Dodge", sheet.dodge, terms.get("dodge")),
        Figure("speed", "Speed", sheet.speed, terms.get("speed")),
        Figure("health", "Health", sheet.health, terms.get("health")),
    )


def parries(builder: IroasBuilder) -> list[Figure]:
    book = builder.book
    return [
        Figure(f"parry-{slug}", book.skills[slug].name, total, book.terms.get("parry"))
        for slug, total in builder.sheet.parry.items()
    ]


def history(build: Build) -> str:
    return " ".join(chapter.option.text for chapter in build.lifepath.values())


def context(builder: IroasBuilder) -> Context:
    track, health = builder.track, builder.sheet.health.value
    seated = builder.editable and builder.character.seat
    return tabs_of(builder, None, lambda: body(builder), GUARDS) | {
        "talents_tab": "Ravdoi",
        "fight": fight_panel(Stage.around(builder)) if seated else None,
        "track": track,
        "health": health,
        "state": track.state(health),
        "boxes": tuple(
            "lethal" if n < track.lethal else "bruising" if n < track.total else ""
            for n in range(min(health, MOST_BOXES))
        ),
        "meters": tuple(
            Meter.of(kind, kind.title(), kind, value, 0) for kind, value in track._asdict().items()
        ),
        "armor": next(iter(builder.sheet.armors), None),
        "max_harm": MAX_HARM,
        "undo_hurt": undo_control(builder.character.play),
    }


def body(builder: IroasBuilder) -> Context:
    book, build, sheet = builder.book, builder.build, builder.sheet
    figures, scale = summary(builder), book.core.attribute_scale
    skills: dict[str, list[Figure]] = {}
    for slug, skill in book.skills.items():
        figure = Figure(f"skill-{slug}", skill.name, sheet.skills[slug], skill)
        skills.setdefault(skill.group or "other", []).append(figure)
    owned = belongings(sheet)
    trained = (
        e for group, some in skills.items() if group != "martial" for e in some if e.total.value
    )
    return figures | {
        "best_skills": sorted(trained, key=lambda each: -each.total.value)[:BEST_SKILLS],
        "build": build,
        "attributes": [(e, _on_the_scale(scale, e.total.value)) for e in figures["ratings"]],
        "scale": range(1, book.core.attribute_cap + 1),
        "scale_labels": sorted(scale.items()),
        "skill_groups": dict(sorted(skills.items(), key=lambda group: _place(group[0]))),
        "parries": parries(builder),
        "attacks": [_attack(builder, f"attack-{n}", each) for n, each in enumerate(sheet.attacks)],
        "ravdoi": owned[: len(build.ravdoi)],
        "gear": owned[len(build.ravdoi) :],
        "history": history(build),
        "rolled_by": ROLLED_BY[build.wealth_rolled_by],
    }


def _place(group: str) -> int:
    return ("martial", "physical", "social", "mental", "other").index(group)


def _on_the_scale(scale: dict[int, str], rating: int) -> str:
    """A rating in words. A rating that the book does not name is "above" or "below" the nearest."""
    nearest = min(scale, key=lambda named: (abs(named - rating), -named), default=None)
    if nearest is None or nearest == rating:
        return scale.get(rating, "")
    return f"{'above' if rating > nearest else 'below'} {scale[nearest]}"


def _attack(builder: IroasBuilder, id_: str, attack: Attack) -> Context:
    terms = builder.book.terms
    figures: list[Figure | RollFigure] = [
        RollFigure(f"{id_}-hit", "To hit", attack.to_hit, terms.get("to-hit")),
        RollFigure(f"{id_}-damage", "Damage", attack.damage, terms.get("damage")),
    ]
    if attack.parry:
        figures.append(Figure(f"{id_}-parry", "Parry", attack.parry, terms.get("parry")))
    skill = builder.book.skills[attack.weapon.skill or ""]
    return {"id": attack.id, "weapon": attack.weapon, "skill": skill, "figures": figures}


class Belonging(NamedTuple):
    name: str
    facts: tuple[Fact, ...]
    text: str
    house: bool = False
    warning: str = ""
    retired: bool = False


def strength_warning(sheet: Sheet, item: Item | HouseItem) -> str:
    return f"Too heavy: needs Strength {item.strength}" if sheet.too_heavy(item.strength) else ""


def _ravdos(sheet: Sheet, held: HeldRavdos) -> Belonging:
    boons = (Fact(f"{b.trait.name} +{b.amount}{b.unit}", "boon") for b in held.boons)
    facts, ravdos = (Fact(f"Level {held.level}", "ravdoi"), *boons), held.ravdos
    return Belonging(ravdos.name, facts, described(sheet.book, ravdos).text, retired=ravdos.retired)


def _item(sheet: Sheet, item: Item) -> Belonging:
    facts, warning = item_facts(sheet.book, item), strength_warning(sheet, item)
    retired = bool(item.house) and sheet.book.house_items[item.house].retired
    return Belonging(item.name, facts, item.text, bool(item.house), warning, retired)


def belongings(sheet: Sheet) -> list[Belonging]:
    """Ravdoi, then gear, each in the order taken."""
    ravdoi = [_ravdos(sheet, held) for held in sheet.build.ravdoi]
    return ravdoi + [_item(sheet, item) for item in sheet.build.gear]
