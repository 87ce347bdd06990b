"""The steps of Iroas's wizard."""

from collections.abc import Sequence
from functools import partial

from characters.builder import Context
from characters.games import Progress, Step, Wizard
from characters.iroas import sheet
from characters.iroas.builder import IroasBuilder
from characters.iroas.steps import gear, lifepath


class IroasWizard(Wizard[IroasBuilder]):
    headings = {"step": "Life", "wealth": "Wealth", "ravdos": "Ravdoi", "gear": "Gear"}

    def steps(self, builder: IroasBuilder) -> Sequence[Step]:
        return [
            *(
                Step(slug, builder.build.step_name(slug), partial(lifepath.step, slug), "lifepath")
                for slug in builder.book.steps
            ),
            Step("calculation", "Calculation", lifepath.calculation),
            Step("gear", "Gear", gear.gear, sells=True),
            Step("review", "Name and finish", lifepath.review),
        ]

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
