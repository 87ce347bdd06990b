"""The lifepath's steps, the Wealth roll, and the end of creation."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.engine.catalog import Named
from rules.engine.entries import EndOfCreation, Entry, Raw, Slug, Whole
from rules.engine.problems import Code, Refusal, counted, find, listed, spelled_out
from rules.engine.wording import signed
from rules.iroas.engine.build import Build, Chapter
from rules.iroas.engine.rulebook import Option


@dataclass(frozen=True, kw_only=True)
class TakeStep(Entry[Build]):
    do = "step"
    undoable = False
    step: Slug
    option: Slug
    picks: list[Slug] = field(default_factory=list)
    grants: dict[Slug, Whole] | None = None  # in a file: what the option gave when it was exported

    def record(self, build: Build) -> Raw:
        return {"grants": {each.trait: each.amount for each in self.found_option(build).grants}}

    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        if self.grants is not None and self.grants != (now := self.record(build)["grants"]):
            was, name = _in_words(build, self.grants), self.found_option(build).name
            yield "listed", f"{name} gave {was}; here it gives {_in_words(build, now)}."

    def content(self, build: Build) -> Iterable[Named | None]:
        return [self.found_option(build)]

    def found_option(self, build: Build) -> Option:
        options = find(build.book.options_at, self.step, "step")
        return find(options, self.option, f"{build.book.steps[self.step].name.lower()} option")

    def check_order(self, build: Build) -> None:
        name = find(build.book.steps, self.step, "step").name
        if self.step in build.lifepath:
            raise Refusal(Code.OUT_OF_ORDER, f"The {name} step is already taken.")
        if (due := build.next_step) and due != self.step:
            raise Refusal(Code.OUT_OF_ORDER, f"{build.step_name(due)} comes before {name}.")

    def title(self, build: Build) -> str:
        return self._chapter(build).source

    def detail(self, build: Build) -> str:
        return ", ".join(self._chapter(build).picked)

    def check(self, build: Build) -> None:
        book, option = build.book, self.found_option(build)
        if build.nation and not option.open_to(build.nation.slug):
            message = f"{option.name} is not open to someone of {build.nation.name}."
            raise Refusal(Code.REQUIREMENT, message, "Not for your nation")
        if len(self.picks) != len(option.picks):
            message = f"{option.name} takes {counted(len(option.picks), 'pick')}."
            raise Refusal(Code.BAD_CHOICE, message)
        for slug, pick in zip(self.picks, option.picks, strict=True):
            if slug not in book.pickable[pick]:
                offered = listed((trait.name for trait in book.pickable[pick].values()), "or")
                message = f"{option.name} offers {offered}, not {book.traits[slug].name}."
                raise Refusal(Code.BAD_CHOICE, message)
        cap = book.core.attribute_cap
        for slug, amount in option.gains(self.picks).items():
            if slug in book.attributes and build.rating(slug) + amount > cap:
                message = f"{book.traits[slug].name} cannot pass {cap}."
                raise Refusal(Code.OVER_LIMIT, message, f"Limit is {cap}")

    def apply(self, build: Build, price: int) -> None:
        chapter = build.lifepath[self.step] = self._chapter(build)
        for slug, amount in chapter.option.gains(self.picks).items():
            build.gain(slug, amount, chapter.source)

    def _chapter(self, build: Build) -> Chapter:
        option, traits = self.found_option(build), build.book.traits
        names = tuple(find(traits, slug, "attribute or skill").name for slug in self.picks)
        return Chapter(build.step_name(self.step), option, tuple(self.picks), names)


def _in_words(build: Build, grants: dict[str, int]) -> str:
    traits = build.book.traits
    names = {slug: traits[slug].name if slug in traits else spelled_out(slug) for slug in grants}
    return listed(f"{names[slug]} {signed(n)}" for slug, n in grants.items()) or "nothing"


@dataclass(frozen=True, kw_only=True)
class RollWealth(Entry[Build]):
    do = "wealth"
    undoable = False
    roll: Whole
    rolled_by: Literal["server", "player"] | None = None

    def check_order(self, build: Build) -> None:
        if due := build.next_step:
            raise Refusal(Code.OUT_OF_ORDER, f"{build.step_name(due)} comes before Wealth.")
        if build.wealth_roll is not None:
            raise Refusal(Code.OUT_OF_ORDER, "Wealth is rolled only once.")

    def title(self, build: Build) -> str:
        return f"A Wealth roll of {self.roll}"

    def adapted(self, build: Build) -> Raw:
        return {"roll": min(self.roll, build.book.core.wealth_die)}

    def unwitnessed(self) -> Self:
        return replace(self, rolled_by="player")

    def detail(self, build: Build) -> str:
        return "typed in from a real die" if self.rolled_by == "player" else ""

    def check(self, build: Build) -> None:
        sides = build.book.core.wealth_die
        if not 1 <= self.roll <= sides:
            raise Refusal(Code.OVER_LIMIT, f"The Wealth die shows 1 to {sides}.")

    def apply(self, build: Build, price: int) -> None:
        build.wealth_roll, build.wealth_rolled_by = self.roll, self.rolled_by


@dataclass(frozen=True, kw_only=True)
class Finish(EndOfCreation[Build]):
    def apply(self, build: Build, price: int) -> None:
        build.wealth_skill_at_finish = build.wealth_from_skill
