"""Shopping: a weapon that can be used, water, armour, food and tools, within the load."""

from collections.abc import Iterable
from fractions import Fraction
from operator import ge

from rules.darksun.engine import effects as fx
from rules.darksun.engine.advisor.hints import FOOD, WATER, carries, provides
from rules.darksun.engine.advisor.interests import CAREER, Interests, casts_with, skills_helped
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.items import Loadout, Possession
from rules.darksun.engine.creation.shop import Shop
from rules.darksun.engine.dice import at_average
from rules.darksun.engine.play.state import State
from rules.darksun.engine.rulebook import Armour, Gear, Item, Weapon
from rules.darksun.engine.sheet import Sheet
from rules.darksun.engine.sheet.attacks import Attack
from rules.engine.advice import Brief

WEAPON_SHARE = 2 / 3  # of the money, so that some is left for the rest
DAYS_OF_FOOD = 3
MOST_TOOLS = 2


class Outfitter:
    def __init__(self, draft: DarkSunDraft, brief: Brief, interests: Interests) -> None:
        self.draft, self.brief, self.interests = draft, brief, interests
        self.book, self.had = draft.book, draft.build.possessions
        self.wares = [
            e for e in brief.allowed("item", self.book.items.values()) if not e.restricted
        ]

    def outfit(self) -> None:
        packs = [item for item in self.wares if _adds_room(item)]
        if not any(_adds_room(held.item) for held in self._held):
            self._buy_one(packs)
        if not any(map(self._arms, self._sheet(self.draft.build).own_attacks.values())):
            self._buy_one(self._weapons())
        self._provide(WATER, 1)
        if not any(isinstance(held.item, Armour) for held in self._held):
            self._buy_one(self._suits())
        self._provide(FOOD, DAYS_OF_FOOD)
        owned = [held.item for held in self._held]
        for tool in self._tools()[:MOST_TOOLS]:
            self._buy_one([] if tool in owned else [tool])

    @property
    def equipped(self) -> list[str]:
        return self._equipped(self.draft.build)

    @property
    def outline(self) -> dict[str, str]:
        equipped, arms = self.equipped, [each for each in self._held if each.equippable]
        groups = {
            "Worn and wielded": [each.name for each in arms if each.id in equipped],
            "Only carried": [each.name for each in arms if each.id not in equipped],
        }
        return {heading: "; ".join(names) for heading, names in groups.items() if names}

    @property
    def _held(self) -> list[Possession]:
        return list(self.draft.build.possessions.values())

    def _equipped(self, build: Build) -> list[str]:
        """What the player wears and wields stays so, and what they put away stays away."""
        new = (id_ for id_ in build.possessions if id_ not in self.had)
        wanted = [*(self.brief.state or State()).equipped, *new]
        return list(Loadout(self.book, build.possessions, wanted).equipped)

    def _sheet(self, build: Build) -> Sheet:
        return Sheet(build, self._equipped(build))

    def _buy_one(self, ranked: Iterable[Item], quantity: int = 1) -> None:
        """The first that can be paid for and carried."""
        overload = self._sheet(self.draft.build).overload
        for item in ranked:
            entry = Shop(self.draft).entry(item.slug, quantity)
            if not self.draft.offer(entry).refusal:
                after = self.draft.add(entry)
                if self._sheet(after.build).overload <= overload:
                    self.draft = after
                    return

    def _provide(self, need: str, quantity: int) -> None:
        if not carries(self.draft.build, need):
            supplies = (item for item in self.wares if provides(item, need))
            self._buy_one(sorted(supplies, key=lambda item: item.price_bits), quantity)

    def _trying(self, items: Iterable[Item]) -> Build:
        trial = self.draft.build.copy()
        for item in items:
            trial.possess(trial.next_possession(f"trial {item.slug}", item, 1))
        return trial

    def _arms(self, attack: Attack) -> bool:
        held = self.draft.build.possessions.get(attack.id)
        return bool(held and _is_main_weapon(held.item) and not attack.shortfalls)

    def _weapons(self) -> list[Item]:
        weapons = [item for item in self.wares if _is_main_weapon(item)]
        trial = self._trying(weapons)
        sheet = Sheet(trial)
        sheet.overload = 0  # only one of them will be carried
        attacks = {item: sheet.own_attacks[f"trial {item.slug}"] for item in weapons}
        loadout = self._sheet(self.draft.build).loadout

        def merit(item: Item) -> tuple[bool, bool, bool, bool, float]:
            attack = attacks[item]
            blow = float(at_average(attack.pool)) ** 2 * attack.damage.value
            return (
                not loadout.refusal(trial.possessions[attack.id]),
                attack.pool.skill.slug in self.brief.aims,
                attack.pool.rank > 0,
                item.price_bits <= self.draft.build.bits * WEAPON_SHARE,
                blow * (1 + attack.pool.rank) * self.brief.taste.uniform(0.7, 1.3),
            )

        return sorted((e for e in weapons if not attacks[e].shortfalls), key=merit, reverse=True)

    def _suits(self) -> Iterable[Item]:
        """The toughest of those that hinder neither spells nor what the character is good at."""
        build, core = self.draft.build, self.book.core
        caster = any(casts_with(self.book.talents[slug]) for slug in build.talents)
        suits = [
            item
            for item in self.wares
            if isinstance(item, Armour)
            and item.price_bits <= build.bits
            and not (caster and item.weight > core.free_casting_encumbrance)
        ]
        cared = [slug for slug, weight in self.interests.items() if weight > CAREER]

        def odds(trial: Build) -> list[Fraction]:
            sheet = self._sheet(trial)
            return [at_average(sheet.pools[slug]) for slug in cared]

        bare = odds(build)
        suits.sort(key=lambda suit: (-suit.soak - suit.defense, suit.price_bits))
        return (s for s in suits if all(map(ge, odds(self._trying([s])), bare)))

    def _tools(self) -> list[Item]:
        def use(item: Item) -> float:
            return max((self.interests[slug] for slug in skills_helped(item)), default=0)

        def lasts(item: Item) -> bool:
            return isinstance(item, Gear) and item.category == "tools"

        return sorted(
            (e for e in self.wares if lasts(e) and use(e) > CAREER), key=use, reverse=True
        )


def _adds_room(item: Item) -> bool:
    stats = (effect for effect in item.effects if isinstance(effect, fx.Stat) and not effect.when)
    return any(each.stat == "encumbrance-threshold" and each.amount > 0 for each in stats)


def _is_main_weapon(item: Item) -> bool:
    """Not one that is gone once it is thrown, nor a shield."""
    return isinstance(item, Weapon) and not {"thrown", "shield"} & set(item.tags)
