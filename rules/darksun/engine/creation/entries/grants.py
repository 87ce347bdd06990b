"""A GM's changes to skill ranks and characteristics in play, which cost no XP."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictInt

from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.rulebook import CHARACTERISTICS
from rules.engine.entries import NUMBER, InPlay, Slug
from rules.engine.problems import Code, Refusal, find
from rules.engine.wording import signed

MAX_GRANT = 9


@dataclass(frozen=True, kw_only=True)
class Grant(InPlay[Build]):
    do = "grant"
    characteristic: Slug | None = None
    skill: Slug | None = None
    amount: Annotated[StrictInt, Field(ge=-MAX_GRANT, le=MAX_GRANT), NUMBER]

    def _name(self, build: Build) -> str:
        if self.skill is not None and self.characteristic is None:
            return find(build.book.skills, self.skill, "skill").name
        if self.characteristic is not None and self.skill is None:
            return find(CHARACTERISTICS, self.characteristic, "characteristic")
        raise Refusal(Code.BAD_CHOICE, "A grant names one 'skill' or one 'characteristic'.")

    def title(self, build: Build) -> str:
        return f"Grant: {self._name(build)} {signed(self.amount)}"

    def check(self, build: Build) -> None:
        if not self.amount:
            raise Refusal(Code.BAD_CHOICE, "A grant of 0 changes nothing.")
        if slug := self.characteristic:
            now, least, most = build.characteristics[slug], 1, build.characteristic_cap
        else:
            now, least, most = build.ranks[self.skill or ""], 0, build.skill_cap
        if not least <= (after := now + self.amount) <= most:
            message = f"{self._name(build)} would be {after}, and must stay from {least} to {most}."
            raise Refusal(Code.OVER_LIMIT, message)

    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        yield "grant", f"{self.title(build)}."

    def apply(self, build: Build, price: int) -> None:
        source = "Granted in play" if self.amount > 0 else "Lost in play"
        if self.characteristic:
            build.raise_characteristic(self.characteristic, self.amount, source)
        elif self.skill:
            build.raise_skill(self.skill, self.amount, source)
