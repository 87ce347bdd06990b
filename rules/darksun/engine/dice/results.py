"""A roll that was made, as it is saved: the faces, and what follows from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Self

from pydantic import BaseModel

from rules.darksun.engine import dice
from rules.darksun.engine.dice.checks import Check
from rules.darksun.engine.dice.pips import PipUse, Prices
from rules.darksun.engine.dice.spells import Casting
from rules.darksun.engine.rulebook import PowerCell, Ratings
from rules.darksun.engine.sheet import Sheet
from rules.engine.problems import Code, Refusal, counted, find, listed

# The qualities that the attack rules name.
PIERCE, BREACH, STUN_DAMAGE, SUPERIOR = "pierce", "breach", "stun-damage", "superior"
PIERCE_PER_BREACH = 10
Faces = tuple[tuple[str, dice.Face], ...]
Symbols = tuple[str, ...]


class Strike(BaseModel, frozen=True, defer_build=True):
    damage: int  # before successes and soak
    critical: int | None
    critical_roll: int
    qualities: tuple[tuple[str, int | None], ...]
    weapon: str = ""  # the item's id, if threat can damage it
    breaks: tuple[int, int] | None = None  # the threat or Despairs that it takes, if unusual
    spell: bool = False

    def rating(self, quality: str) -> int:
        """0 if it lacks the quality, and 1 if that has no rating."""
        return next((rating or 1 for slug, rating in self.qualities if slug == quality), 0)

    @property
    def pierce(self) -> int:
        return self.rating(PIERCE) + PIERCE_PER_BREACH * self.rating(BREACH)


class Result(BaseModel, frozen=True, defer_build=True):
    faces: Faces
    added: Symbols = ()  # symbols from modifiers and spent pips, not from dice
    strike: Strike | None = None
    power: str = ""
    defiles: bool = False  # defiling magic: light pips cost strain, and dark pips harm the land
    discount: int = 0  # how many light pips a defiling spell may spend without strain
    spent: str = ""  # how the pips were spent, in words; "" until the player has chosen
    from_pips: int = 0  # how many symbols at the end of `added` came from pips
    entered: Symbols | None = None  # the symbols of real dice, in place of faces
    cancelled: Symbols = ()  # by a talent
    skill: str = ""
    using: tuple[str, ...] = ()  # the slugs of what was switched on for it
    spell: str = ""
    spell_effects: tuple[str, ...] = ()
    treats: str = ""  # the id of the Critical Injury that a Medicine check is for

    def count(self, name: str) -> int:
        return _counts(self.faces, self.entered, self.added, self.cancelled)[name]

    def rerolled(self, random: Random) -> Self:
        faces = dice.roll(Counter(die for die, _ in self.faces), random)
        return self.model_copy(update={"faces": faces})

    @property
    def succeeded(self) -> bool:
        return self.count("success") > 0

    @property
    def pips(self) -> list[str]:
        return [colour for colour in ("light", "dark") for _ in range(self.count(colour))]

    @property
    def net(self) -> list[tuple[str, int]]:
        """The symbols that remain after opposites cancel, each with its count."""
        success, advantage = self.count("success"), self.count("advantage")
        left = [("success", success), ("failure", -success)]
        left += [("advantage", advantage), ("threat", -advantage)]
        pips = () if self.spent and not self.power else ("light", "dark")
        left += [(name, self.count(name)) for name in ("triumph", "despair", *pips)]
        return [(name, number) for name, number in left if number > 0]

    @property
    def damage(self) -> int | None:
        if self.strike and self.succeeded:
            return self.strike.damage + self.count("success")
        return None

    @property
    def can_injure(self) -> bool:
        """Whether a hit that wounds has the symbols for a Critical Injury."""
        if not (self.strike and self.succeeded):
            return False
        rating, triumph = self.strike.critical, self.count("triumph") > 0
        if rating is None:
            return triumph and self.strike.spell
        return triumph or self.count("advantage") >= rating

    @property
    def verdict(self) -> str:
        if self.power:
            return counted(len(self.pips), "pip")
        if self.strike:
            return "Hit" if self.succeeded else "Miss"
        return "Success" if self.succeeded else "Failure"

    @property
    def words(self) -> str:
        net = ", ".join(f"{number} {name}" for name, number in self.net)
        damage = "" if self.damage is None else f" {self.damage} damage."
        real = "" if self.entered is None else " Real dice."
        land = f" {self.spent}" if self.defiles and self.spent else ""
        return f"{self.verdict}: {net or 'everything cancels'}.{damage}{real}{land}"

    def check_unspent(self) -> None:
        if self.spent or not self.pips:
            raise Refusal(Code.OUT_OF_ORDER, "That roll has no pips left to spend.")

    def spending(self, sheet: Sheet, uses: Sequence[PipUse]) -> tuple[Self, int]:
        """Turn pips into symbols. Gives the new result and its strain, negative if strain heals."""
        self.check_unspent()
        symbols, strain, light, dark = self.pip_prices(sheet).spend(self.pips, uses)
        words = f"Spent {_pips(light, dark)}"
        if self.defiles:
            words = f"{'Defiled' if dark else 'Preserved'}, spending {_pips(light, dark)}"
        changes = {"added": (*self.added, *symbols), "from_pips": len(symbols)}
        return self.model_copy(update=changes | {"spent": _with_strain(words, strain)}), strain

    def unspent(self) -> Self:
        added = self.added[: len(self.added) - self.from_pips]
        return self.model_copy(update={"added": added, "from_pips": 0, "spent": ""})

    def pip_prices(self, sheet: Sheet) -> Prices:
        return Prices(sheet, self.defiles, self.discount)

    def buying(self, sheet: Sheet, slugs: Sequence[str]) -> tuple[Self, int]:
        """Pay for a power's effects with light pips, then with dark ones at 1 strain each."""
        self.check_unspent()
        offered = {cell.slug: cell for cell, _ in pip_uses(sheet, self.power)}
        cells = [find(offered, slug, "upgrade of yours") for slug in dict.fromkeys(slugs)]
        cost = sum(cell.pips for cell in cells)
        if cost > len(self.pips):
            message = f"That takes {counted(cost, 'pip')}, and you rolled {len(self.pips)}."
            raise Refusal(Code.CANNOT_AFFORD, message)
        dark = max(0, cost - self.count("light"))
        bought = f" on {listed(cell.name for cell in cells)}" if cells else ""
        words = _with_strain(f"Spent {_pips(cost - dark, dark)}{bought}", dark)
        return self.model_copy(update={"spent": words}), dark


@lru_cache(maxsize=256)  # a roll's words, options and picture each count it again
def _counts(faces: Faces, real: Symbols | None, added: Symbols, gone: Symbols) -> dict[str, int]:
    shown = [*added, *(real or (symbol for _, face in faces for symbol in face))]
    return {name: dice.tally(name, shown) - dice.tally(name, gone) for name in dice.TALLIES}


def _pips(light: int, dark: int) -> str:
    some = [f"{number} {colour}" for number, colour in ((light, "light"), (dark, "dark")) if number]
    return listed(some) or "no pips"


def _with_strain(words: str, strain: int) -> str:
    cost = f", for {strain} strain" if strain > 0 else f", and shed {-strain} strain"
    return f"{words}{cost}." if strain else f"{words}."


def pip_uses(sheet: Sheet, power: str) -> list[tuple[PowerCell, int]]:
    """The power's upgrades that cost pips, each with how many times the character owns it."""
    return [(cell, times) for cell, times in owned_cells(sheet, power) if cell.pips]


def owned_cells(sheet: Sheet, power: str) -> list[tuple[PowerCell, int]]:
    owned: dict[str, list[PowerCell]] = {}
    for key in sheet.build.powers.get(power, ()):
        cell = sheet.book.powers[power].tree.cells[key]
        owned.setdefault(cell.slug, []).append(cell)
    return [(cells[0], len(cells)) for cells in owned.values()]


def throw(check: Check, random: Random, casting: Casting | None = None) -> Result:
    check.check()
    return _result(check, casting, faces=dice.roll(check.hand, random))


def entered(check: Check, symbols: Mapping[str, int], casting: Casting | None = None) -> Result:
    """The result of real dice, from the symbols that they show."""
    check.check()
    return _result(check, casting, faces=(), entered=tuple(Counter(symbols).elements()))


def thrown_elsewhere(
    check: Check, faces: Sequence[tuple[str, dice.Face]], added: dice.Hand, casting: Casting | None
) -> Result:
    """The result that a device showed, whatever the pool has become since."""
    dice.check_size(Counter(die for die, _ in faces))
    symbols = tuple(symbol for symbol in dice.SYMBOLS for _ in range(added[symbol]))
    return _result(check, casting, faces=tuple(faces)).model_copy(update={"added": symbols})


def from_net(check: Check, success: int, advantage: int, triumph: int, despair: int) -> Result:
    """A result from its net symbols, in which every automatic one is already counted."""
    plain = success - triumph + despair
    symbols = Counter(success=plain, failure=-plain, advantage=advantage, threat=-advantage)
    symbols.update(triumph=triumph, despair=despair)
    return _result(check, None, faces=()).model_copy(update={"added": tuple(symbols.elements())})


def _result(check: Check, casting: Casting | None, **rolled: Any) -> Result:
    hand = check.hand
    return Result(
        **rolled,
        added=tuple(symbol for symbol in dice.SYMBOLS for _ in range(hand[symbol])),
        strike=_strike(check),
        power=check.power.slug if check.power else "",
        defiles=bool(casting and casting.defiles),
        discount=max(0, -casting.strain.value) if casting else 0,
        skill=check.pool.skill.slug if check.pool.rating else "",
        using=tuple(dict.fromkeys(each.slug for each in check.chosen)),
        spell=casting.spell.slug if casting else "",
        spell_effects=tuple(casting.added) if casting else (),
        treats=check.treats,
    )


def _strike(check: Check) -> Strike | None:
    if not (attack := check.attack):
        return None
    stuns: Ratings = {STUN_DAMAGE: None} if any(each.as_strain for each in check.chosen) else {}
    return Strike(
        damage=attack.damage.value + check.net("damage"),
        critical=attack.critical.value if attack.critical else None,
        critical_roll=attack.critical_roll.value,
        qualities=tuple((attack.qualities | stuns).items()),
        weapon=attack.id if attack.breakable else "",
        breaks=(attack.breaks.threat, attack.breaks.despair) if attack.breaks else None,
        spell=attack.spell,
    )
