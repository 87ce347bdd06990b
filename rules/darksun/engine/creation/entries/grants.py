"""What play does to ranks and characteristics, with no XP changing hands."""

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
        now, least, most = (
            (build.characteristics[self.characteristic], 1, build.characteristic_cap)
            if self.characteristic
            else (build.ranks[self.skill or ""], 0, build.skill_cap)
        )
        if not least <= now + self.amount <= most:
            name, after = self._name(build), now + self.amount
            message = f"{name} would be {after}, and must stay from {least} to {most}."
            raise Refusal(Code.OVER_LIMIT, message)

    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        yield "grant", f"{self.title(build)}."

    def apply(self, build: Build, price: int) -> None:
        source = "Granted in play" if self.amount > 0 else "Lost in play"
        if self.characteristic:
            build.raise_characteristic(self.characteristic, self.amount, source)
        elif self.skill:
            build.raise_skill(self.skill, self.amount, source)
