"""Choosing a whole character: the lifepath, the Wealth roll, ravdoi (magic items) and gear."""

from rules.engine.advice import (
    NAMELESS,
    SUGGESTIONS,
    Advisor,
    Kit,
    Plan,
    Score,
    Suggestion,
    most_different,
    out_of_reach,
)
from rules.engine.catalog import Named, offered
from rules.engine.problems import listed
from rules.iroas.engine.advisor import kits, lifepath, outfit, routes
from rules.iroas.engine.advisor.routes import Route
from rules.iroas.engine.advisor.wish import Wish
from rules.iroas.engine.build import Build
from rules.iroas.engine.draft import IroasDraft
from rules.iroas.engine.entries.lifepath import Finish, RollWealth, TakeStep
from rules.iroas.engine.rulebook import Option, Rulebook

MORE_SEARCHES = 4
MAX_STEPS_NAMED = 3  # the most lifepath steps that a suggestion's reason names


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
        return Plan(outfit.at_random(draft, brief), name)

    def finish(self, draft: IroasDraft) -> IroasDraft:
        return draft.add(Finish())

    def kits(self, draft: IroasDraft) -> list[Kit[IroasDraft]]:
        return kits.for_draft(draft, self.brief)

    def candidates(self, blank: IroasDraft) -> list[Suggestion[IroasDraft]]:
        wish = Wish(blank.book, self.brief)
        lives = self._lives(blank.build, self._able_routes(wish), wish)
        return [self._suggestion(self.complete(blank.add_all(steps))) for steps in lives]

    def _able_routes(self, wish: Wish) -> list[Route]:
        """The routes that meet the wish, best first."""
        book, brief = wish.book, self.brief
        found = routes.best_first(wish, brief)
        able = [route for route in found if not wish.lacking(route.gains)]
        if found and not able:
            lacking = min((wish.lacking(route.gains) for route in found), key=len)
            who = f"{book.options[brief.origin].name} character" if brief.origin else "character"
            raise out_of_reach(who, (book.traits[aim] for aim in brief.aims), lacking)
        # A search keeps one of any steps that are equally good, so another may find other lives.
        for _ in range(MORE_SEARCHES):
            if len({route.options for route in able}) < SUGGESTIONS:
                able += (e for e in routes.best_first(wish, brief) if not wish.lacking(e.gains))
        return sorted(able, key=lambda route: wish.merit(route.gains), reverse=True)

    def _lives(self, blank: Build, able: list[Route], wish: Wish) -> list[list[TakeStep]]:
        """The steps of the best few routes that differ, passing over any that the judge refuses."""
        while True:
            chosen = most_different(
                able,
                lambda route: route.options,
                lambda route: route.concept,
                lambda route: route.concept[0],
            )
            lives = [lifepath.along(blank, route, wish, self.brief) for route in chosen]
            if None not in lives:
                return [steps for steps in lives if steps]
            able.remove(chosen[lives.index(None)])

    def _suggestion(self, plan: Plan[IroasDraft]) -> Suggestion[IroasDraft]:
        """Leaves out whatever depends on the Wealth die, which is rolled when a player accepts."""
        build, book = plan.draft.build, plan.draft.book
        ratings = {book.traits[slug].name: build.rating(slug) for slug in self.brief.aims}
        skills = {slug: skill for slug, skill in book.skills.items() if build.gained[slug]}
        outline = {
            "Life": (chapter.option.name for chapter in build.lifepath.values()),
            "Attributes": (f"{e.name} {build.rating(slug)}" for slug, e in book.attributes.items()),
            "Skills": (f"{e.name} {build.rating(slug)}" for slug, e in skills.items()),
        }
        return Suggestion(
            plan,
            [Score(name, rating, str(rating)) for name, rating in ratings.items()],
            _why(build, self.brief.aims),
            {heading: ", ".join(words) for heading, words in outline.items()},
        )


def _why(build: Build, aims: tuple[str, ...]) -> str:
    gains: dict[Option, dict[str, int]] = {}
    for slug in aims:
        for chapter in build.lifepath.values():
            if (amount := chapter.option.gains(chapter.picks)[slug]) > 0:
                gains.setdefault(chapter.option, {})[build.book.traits[slug].name] = amount
    clauses = []
    for option in sorted(gains, key=lambda each: -sum(gains[each].values()))[:MAX_STEPS_NAMED]:
        amounts = listed(f"+{amount} {name}" for name, amount in gains[option].items())
        clauses.append(f"{amounts} from {option.name}")
    if not clauses:
        return "No step of this life teaches that."
    return f"This life gains {'; '.join(clauses)}."
