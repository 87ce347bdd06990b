"""The order in which to show choices, so that those that suit a character come first."""

from collections.abc import Iterable

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.rulebook import Specialisation


def specialisations(build: Build, offered: Iterable[Specialisation]) -> list[Specialisation]:
    """By how well the race's own characteristics suit their career skills."""
    born = build.race.characteristics if build.race else {}

    def fit(each: Specialisation) -> float:
        skills = [build.book.skills[slug] for slug in each.career_skills]
        main = [skill for skill in skills if skill.group == "magic"] or skills
        return sum(born.get(skill.characteristic, 0) ** 2 for skill in main) / (len(main) or 1)

    return sorted(offered, key=fit, reverse=True)


def skills(build: Build, slugs: Iterable[str]) -> list[str]:
    """Career skills first, then by characteristic. Ranks play no part, so rows hold still."""

    def place(slug: str) -> tuple[bool, int, str]:
        rating = build.characteristics[build.book.skills[slug].characteristic]
        return slug not in build.career_skills, -rating, slug

    return sorted(slugs, key=place)
