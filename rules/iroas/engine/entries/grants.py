"""The book has no advancement: after creation, a character changes by the GM's grants."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Annotated

from pydantic import Field, StrictInt, StrictStr

from rules.engine.entries import NUMBER, InPlay, Slug
from rules.engine.problems import Code, Refusal, find, quoted
from rules.engine.wording import signed
from rules.iroas.engine.build import Build
from rules.iroas.engine.entries.gear import MAX_STAT, GainRavdos, StatBlock, TakeGear
from rules.iroas.engine.rulebook import WEALTH, Rulebook, Trait


def grantable(book: Rulebook) -> dict[str, Trait]:
    return book.attributes | {WEALTH: book.traits[WEALTH]} | book.skills


@dataclass(frozen=True, kw_only=True)
class Granted(InPlay[Build]):
    def warnings(self, build: Build) -> Iterable[tuple[str, str]]:
        yield from super().warnings(build)
        yield "grant", f"{self.title(build)}."


@dataclass(frozen=True, kw_only=True)
class Grant(Granted):
    do = "grant"
    trait: Slug
    amount: Annotated[StrictInt, Field(ge=-MAX_STAT, le=MAX_STAT), NUMBER]

    def title(self, build: Build) -> str:
        trait = find(grantable(build.book), self.trait, "attribute or skill")
        return f"Grant: {trait.name} {signed(self.amount)}"

    def check(self, build: Build) -> None:
        if not self.amount:
            raise Refusal(Code.BAD_CHOICE, "A grant of 0 changes nothing.")
        core, now = build.book.core, build.rating(self.trait)
        least, most = 0, MAX_STAT
        if self.trait == WEALTH:
            now, least = build.wealth, core.least_wealth
        elif self.trait in build.book.attributes:
            least, most = core.attribute_start, core.attribute_cap
        after = now + self.amount
        if after > most or (after < least and self.amount < 0):
            name = build.book.traits[self.trait].name
            message = f"{name} would be {after}, and must stay from {least} to {most}."
            raise Refusal(Code.OVER_LIMIT, message)

    def apply(self, build: Build, price: int) -> None:
        build.gain(self.trait, self.amount, "Grants in play")
        build.granted |= {self.trait}


@dataclass(frozen=True, kw_only=True)
class GrantRavdos(Granted, GainRavdos):
    do = "grant-ravdos"

    def title(self, build: Build) -> str:
        return f"Grant: {super().title(build)}"

    def check_level(self, build: Build, name: str, level: int) -> None:
        if level > (top := len(build.book.core.level_meanings)):
            raise Refusal(Code.OVER_LIMIT, f"No ravdos is above level {top}.")


@dataclass(frozen=True, kw_only=True)
class GrantGear(Granted, TakeGear):
    """Gear that was found or given, and so need not be within Wealth."""

    do = "grant-gear"

    def title(self, build: Build) -> str:
        return f"Grant: {super().title(build)}"

    def check_funds(self, build: Build, title: str, price: int) -> None:
        pass


@dataclass(frozen=True, kw_only=True)
class Lose(InPlay[Build]):
    """A ravdos by its slug, or gear by its name. Of several alike, `number` says which."""

    do = "lose"
    ravdos: Slug | None = None
    name: StrictStr | None = None
    number: Annotated[StrictInt, Field(ge=1), NUMBER] = 1

    def _place(self, build: Build) -> int:
        if (self.ravdos is None) == (self.name is None):
            raise Refusal(Code.BAD_CHOICE, "A 'lose' entry names one 'ravdos' or one 'name'.")
        wanted = self.ravdos or self.name
        slugs, names = [e.ravdos.slug for e in build.ravdoi], [e.name for e in build.gear]
        places = [i for i, each in enumerate(slugs if self.ravdos else names) if each == wanted]
        if self.number > len(places):
            raise Refusal(Code.UNKNOWN, f"You do not have {quoted(wanted)}.")
        return places[self.number - 1]

    def title(self, build: Build) -> str:
        place = self._place(build)
        return f"Parted with {build.ravdoi[place].ravdos.name if self.ravdos else self.name}"

    def apply(self, build: Build, price: int) -> None:
        held = build.ravdoi if self.ravdos else build.gear
        del held[self._place(build)]


def losses(build: Build) -> list[tuple[str, Lose]]:
    """The name of each ravdos and item that is held, with the entry that would remove it."""
    entries = [(each.ravdos.name, Lose(ravdos=each.ravdos.slug)) for each in build.ravdoi]
    entries += [(each.name, Lose(name=each.name)) for each in build.gear]
    seen: Counter[Lose] = Counter()
    numbered = []
    for name, entry in entries:
        seen[entry] += 1
        numbered.append((name, replace(entry, number=seen[entry])))
    return numbered


def receiving(giver: Build, place: int) -> GrantRavdos | GrantGear:
    """The entry that gives another character what stands at `place` in the giver's `losses`."""
    if place < len(giver.ravdoi):
        held = giver.ravdoi[place]
        boons = [boon.trait.slug for boon in held.boons] or None
        return GrantRavdos(ravdos=held.ravdos.slug, level=held.level, boons=boons)
    item = giver.gear[place - len(giver.ravdoi)]
    stats = {each.name: getattr(item, each.name) for each in fields(StatBlock)}
    house, block = (item.house, None) if item.house else (None, StatBlock(**stats))
    return GrantGear(name=item.name, wealth=item.wealth, house_item=house, stat_block=block)
