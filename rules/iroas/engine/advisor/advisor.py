"""A whole character: the lifepath, the Wealth roll, ravdoi and gear."""

from rules.engine.advice import NAMELESS, Advisor, Plan, Score, Suggestion, most_different
from rules.engine.catalog import Named, offered
from rules.engine.problems import listed
from rules.iroas.engine.advisor import lifepath, outfit
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.lifepath import Finish, RollWealth
from rules.iroas.engine.report import concept
from rules.iroas.engine.rulebook import Rulebook

MOST_TOLD = 3  # steps that a reason names


class IroasAdvisor(Advisor[IroasDraft]):
    origin_noun = "Nation"
    measure = "the rating that the lifepath gives"

    @staticmethod
    def aims(book: Rulebook) -> dict[str, list[Named]]:
        groups: dict[str, list[Named]] = {"Attributes": list(offered(book.attributes).values())}
        for skill in offered(book.skills).values():
            groups.setdefault(f"{skill.group} skills".strip().capitalize(), []).append(skill)
        return groups

    @staticmethod
    def origins(book: Rulebook) -> list[Named]:
        return list(offered(next(iter(book.options_at.values()))).values())

    def complete(self, draft: IroasDraft) -> Plan[IroasDraft]:
        brief = self.brief
        draft = lifepath.walked(draft, brief)
        if draft.build.wealth_roll is None:
            roll = brief.dice.randint(1, draft.book.core.wealth_die)
            draft = draft.add(RollWealth(roll=roll, rolled_by="server"))
        names = [n for each in draft.build.lifepath.values() for n in each.option.given_names]
        name = brief.taste.choice(names or [NAMELESS])
        return Plan(outfit.with_gear(outfit.with_ravdoi(draft, brief), brief), name)

    def finish(self, draft: IroasDraft) -> IroasDraft:
        return draft.add(Finish())

    def candidates(self, blank: IroasDraft) -> list[Suggestion[IroasDraft]]:
        lives = most_different(
            lifepath.best_lives(blank.build, self.brief),
            lambda life: life.steps,
            lambda life: concept(life.build),
            lambda life: life.build.nation,
        )
        return [self._suggestion(self.complete(blank.add_all(life.steps))) for life in lives]

    def _suggestion(self, plan: Plan[IroasDraft]) -> Suggestion[IroasDraft]:
        """It tells nothing that hangs on the Wealth die, which is rolled when it is opened."""
        build, book = plan.draft.build, plan.draft.book
        ratings = {book.traits[slug].name: build.rating(slug) for slug in self.brief.aims}
        outline = {
            "Life": (chapter.option.name for chapter in build.lifepath.values()),
            "Attributes": (f"{e.name} {build.rating(slug)}" for slug, e in book.attributes.items()),
            "Skills": (
                f"{e.name} {build.rating(s)}" for s, e in book.skills.items() if build.gained[s]
            ),
        }
        return Suggestion(
            plan,
            [Score(name, rating, str(rating)) for name, rating in ratings.items()],
            _why(build, self.brief.aims),
            {heading: ", ".join(words) for heading, words in outline.items()},
        )


def _why(build: Build, aims: tuple[str, ...]) -> str:
    gifts: dict[str, dict[str, int]] = {}
    for slug in aims:
        for part in build.origins.get(slug, ()):
            if part.amount > 0:
                gifts.setdefault(part.source, {})[build.book.traits[slug].name] = int(part.amount)
    best = sorted(gifts, key=lambda source: -sum(gifts[source].values()))[:MOST_TOLD]
    gains = {source: listed(f"+{n} {name}" for name, n in gifts[source].items()) for source in best}
    clauses = (f"{words} from {source.split(': ')[-1]}" for source, words in gains.items())
    return (
        f"This life gains {'; '.join(clauses)}." if best else "No step of this life teaches that."
    )
