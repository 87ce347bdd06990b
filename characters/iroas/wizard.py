"""The steps of Iroas's wizard."""

from collections.abc import Sequence
from functools import partial

from characters.builder import Context
from characters.games import Progress, Step, Wizard
from characters.iroas import sheet
from characters.iroas.builder import IroasBuilder
from characters.iroas.steps import gear, lifepath
from rules.engine.problems import listed


def _chosen_at(step: str, builder: IroasBuilder) -> str:
    if not (chapter := builder.build.lifepath.get(step)):
        return ""
    only_option = len(builder.book.options_at[step]) == 1
    return listed(chapter.picked) if only_option and chapter.picked else chapter.option.name


def _wealth(builder: IroasBuilder) -> str:
    return "" if builder.build.wealth_roll is None else str(builder.build.wealth)


LIFE, MEANS = "Your life", "Wealth and gear"
LAST_STEPS = (
    Step(
        "calculation",
        "Wealth",
        lifepath.calculation,
        group=MEANS,
        chosen=_wealth,
        ends_with=("roll-wealth",),
    ),
    Step("gear", "Gear", gear.gear, sells=True, group=MEANS, ends_with=("kit",)),
    Step("review", "Name and finish", lifepath.review),
)


class IroasWizard(Wizard[IroasBuilder]):
    headings = {"step": "Life", "wealth": "Wealth", "ravdos": "Ravdoi", "gear": "Gear"}

    def steps(self, builder: IroasBuilder) -> Sequence[Step]:
        life = (
            Step(
                slug,
                builder.build.step_name(slug),
                partial(lifepath.step, slug),
                "lifepath",
                group=LIFE,
                chosen=partial(_chosen_at, slug),
                ends_with=("step",),
            )
            for slug in builder.book.steps
        )
        return [*life, *LAST_STEPS]

    def summary(self, builder: IroasBuilder) -> Context:
        return sheet.summary(builder)

    def progress(self, builder: IroasBuilder) -> dict[str, Progress]:
        build, due = builder.build, builder.build.next_step
        rolled = build.wealth_roll is not None
        states = {
            **{slug: (slug == due, slug in build.lifepath) for slug in builder.book.steps},
            "calculation": (not due, rolled),
            "gear": (rolled, bool(build.ravdoi or build.gear)),
            "review": (bool(build.nation), build.finished),
        }
        return {
            slug: "done" if done else "open" if reached else "locked"
            for slug, (reached, done) in states.items()
        }
