"""What a talent or a specialisation asks the player to pick, and checking the picks."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.rulebook import CHARACTERISTICS, PowerCell, Rulebook, Talent
from rules.darksun.engine.trees import BASE
from rules.engine.entries import as_slug
from rules.engine.problems import Code, Refusal, counted, find, listed

NOTES = ("animal", "spell")  # choices that are free text, and go unchecked


@dataclass(frozen=True)
class Ask:
    """A request to pick `count` different options. `options` maps slugs to names."""

    count: int
    options: dict[str, str]


def ask(build: Build, talent: Talent) -> Ask:
    """What the next purchase of this talent asks for. With nothing to pick, the count is 0."""
    if not talent.choice_type:
        return Ask(0, {})
    owned = build.talents[talent.slug]
    again = talent.ranked and talent.choice_each_rank
    if owned and not again and (build.picks.get(talent.slug) or not talent.ranked):
        return Ask(0, {})
    taken = build.picks.get(talent.slug, [])
    names = _all_options(build, talent)
    options = {s: names[s] for s in names if s not in taken and _may_pick(build, talent, s)}
    return Ask(min(talent.choice_count, len(options)), options)


def checked_picks(build: Build, talent: Talent, choice: object) -> list[str]:
    if talent.choice_type in NOTES:
        return []
    picks = [] if choice is None else choice
    if not isinstance(picks, list) or not all(isinstance(pick, str) for pick in picks):
        raise Refusal(Code.BAD_CHOICE, "'choice' should be a list of slugs.")
    picks, asked = [as_slug(pick) for pick in picks], ask(build, talent)
    if picks and not asked.count:
        raise Refusal(Code.BAD_CHOICE, f"{talent.name} asks for no choice here.")
    for pick in picks:
        name = find(_all_options(build, talent), pick, talent.choice_type)
        if talent.choice_type == "characteristic" and not _may_pick(build, talent, pick):
            message = f"{name} is already {build.characteristic_cap}, the most it can be."
            raise Refusal(Code.OVER_LIMIT, message)
    if len(picks) != asked.count or len(asked.options.keys() & picks) != asked.count:
        wanted, names = counted(asked.count, talent.choice_type), listed(asked.options.values())
        raise Refusal(Code.BAD_CHOICE, f"{talent.name} needs {wanted} from {names}.")
    return picks


def ask_skills(book: Rulebook, tree: str) -> Ask:
    """Which of a specialisation's skills become career skills. If all do, the count is 0."""
    listed_skills, count = book.specialisations[tree].career_skills, book.core.career_skill_picks
    if not 0 < count < len(listed_skills):
        return Ask(0, {})
    return Ask(count, {slug: book.skills[slug].name for slug in listed_skills})


def checked_skills(book: Rulebook, tree: str, picks: Sequence[str] | None) -> Sequence[str]:
    specialisation = book.specialisations[tree]
    every = specialisation.career_skills
    count = ask_skills(book, tree).count or len(every)
    if not book.core.career_skill_picks or (picks is None and count == len(every)):
        return every
    if picks is None or not len(picks) == len({*picks} & {*every}) == count:
        names = listed(book.skills[slug].name for slug in every)
        message = f"{specialisation.name} needs {count} different career skills from {names}."
        raise Refusal(Code.BAD_CHOICE, message)
    return picks


def first_upgrades(book: Rulebook, talent: Talent, picks: Sequence[str]) -> dict[str, PowerCell]:
    """The cells of which the talent gives one with the power that was picked, the dearest first."""
    gives = any(isinstance(each, fx.FreeUpgrade) for each in talent.effects)
    if not (gives and picks and talent.choice_type == "power" and picks[0] in book.powers):
        return {}
    tree = book.powers[picks[0]].tree
    linked = sorted(tree.neighbours[BASE], key=lambda key: -tree.cells[key].cost)
    return {key: tree.cells[key] for key in linked}


def _all_options(build: Build, talent: Talent) -> dict[str, str]:
    match talent.choice_type:
        case "characteristic":
            return CHARACTERISTICS
        case "skill":
            return {slug: skill.name for slug, skill in build.book.skills.items()}
        case "power":
            return {slug: power.name for slug, power in build.book.powers.items()}
    return {}


def _may_pick(build: Build, talent: Talent, slug: str) -> bool:
    match talent.choice_type:
        case "characteristic":
            return build.characteristics[slug] < build.characteristic_cap
        case "power":
            return slug not in build.powers
    if talent.choice_non_career and slug in build.career_skills:
        return False
    return not talent.choice_skills or slug in talent.choice_skills
