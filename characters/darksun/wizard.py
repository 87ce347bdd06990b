"""The steps of Dark Sun's wizard, and the pages on which a finished character changes."""

from characters.builder import Context
from characters.darksun import sheet
from characters.darksun.builder import DarkSunBuilder
from characters.darksun.steps import gear, inventory, opening, planning, story, training, trees
from characters.games import Progress, Step, Wizard
from characters.views import log

STEPS = (
    Step("race", "Race", opening.race),
    Step("career", "Career", opening.career),
    Step("free-ranks", "Free ranks", opening.free_ranks),
    Step("characteristics", "Characteristics", training.characteristics, sells=True),
    Step("skills", "Skills", training.skills, sells=True),
    Step("talents", "Talents", planning.talents, sells=True),
    Step("psionics", "Psionics", trees.psionics, sells=True),
    Step("motivation", "Motivation", story.motivation),
    Step("wild-talent", "Wild talent", story.wild_talent),
    Step("gear", "Gear", gear.gear, sells=True),
    Step("details", "Name and details", story.details),
    Step("review", "Review", story.review),
)
PAGES = (
    Step("xp", "XP and grants", training.experience),
    Step("skills", "Skills", training.skills, sells=True),
    Step("talents", "Talents", planning.talents, sells=True),
    Step("psionics", "Psionics", trees.psionics, sells=True),
    Step("inventory", "Money and gear", inventory.inventory),
    Step("shop", "Shop", gear.gear, "gear", sells=True),
    log.PAGE,
)


class DarkSunWizard(Wizard[DarkSunBuilder]):
    headings = {
        **dict.fromkeys(("race", "career", "specialisation"), "Race and career"),
        "characteristic": "Characteristics",
        **dict.fromkeys(("free-ranks", "skill"), "Skills"),
        "talent": "Talents",
        "power": "Psionics",
        **dict.fromkeys(("motivation", "wild-talent"), "Story"),
        "buy": "Gear",
    }

    def steps(self, builder: DarkSunBuilder) -> tuple[Step, ...]:
        return STEPS

    def summary(self, builder: DarkSunBuilder) -> Context:
        return sheet.summary(builder)

    def progress(self, builder: DarkSunBuilder) -> dict[str, Progress]:
        build, missing = builder.build, builder.build.missing()
        kinds = {line.entry.do for line in builder.draft.lines}
        done = {
            "race": "race" in kinds,
            "career": "career" in kinds,
            "free-ranks": "free-ranks" not in missing,
            "characteristics": "characteristic" in kinds,
            "skills": "skill" in kinds,
            "talents": "talent" in kinds,
            "psionics": bool(build.powers),
            "motivation": "motivation" in kinds,
            "wild-talent": "wild-talent" in kinds,
            "gear": "buy" in kinds,
            "details": bool(builder.character.name),
            "review": build.finished,
        }
        reached = done if build.career else ("race", "career") if build.race else ("race",)
        return {
            slug: "locked" if slug not in reached else "done" if is_done else "open"
            for slug, is_done in done.items()
        }
