"""Buying a usable weapon, water, armour, food and tools, without overloading the character."""

from collections.abc import Iterable
from fractions import Fraction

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

WEAPON_SHARE = 2 / 3  # prefer a weapon that costs at most this share of the money
DAYS_OF_FOOD = 3
MOST_TOOLS = 2


class Outfitter:
    def __init__(self, draft: DarkSunDraft, brief: Brief, interests: Interests) -> None:
        self.draft, self.brief, self.interests = draft, brief, interests
        self.book, self.already_owned = draft.book, draft.build.possessions
        allowed = brief.allowed("item", self.book.items.values())
        self.for_sale = [item for item in allowed if not item.restricted]

    def outfit(self) -> None:
        packs = [item for item in self.for_sale if _adds_room(item)]
        if not any(_adds_room(held.item) for held in self._held):
            self._buy_one(packs)
        if not any(map(self._is_fit_weapon, self._sheet(self.draft.build).own_attacks.values())):
            self._buy_one(self._weapons())
        self._provide(WATER, 1)
        if not any(isinstance(held.item, Armour) for held in self._held):
            self._buy_one(self._suits())
        self._provide(FOOD, DAYS_OF_FOOD)
        owned = [held.item for held in self._held]
        for tool in self._tools()[:MOST_TOOLS]:
            if tool not in owned:
                self._buy_one([tool])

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
        """The ids that the player had equipped, and then any new purchases that can be equipped."""
        new = (id_ for id_ in build.possessions if id_ not in self.already_owned)
        wanted = [*(self.brief.state or State()).equipped, *new]
        return list(Loadout(self.book, build.possessions, wanted).equipped)

    def _sheet(self, build: Build) -> Sheet:
        return Sheet(build, self._equipped(build))

    def _buy_one(self, ranked: Iterable[Item], quantity: int = 1) -> None:
        """Buy the first item that is affordable and adds no overload."""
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
            supplies = (item for item in self.for_sale if provides(item, need))
            self._buy_one(sorted(supplies, key=lambda item: item.price_bits), quantity)

    def _build_with(self, items: Iterable[Item]) -> Build:
        trial = self.draft.build.copy()
        for item in items:
            trial.possess(trial.next_possession(f"trial {item.slug}", item, 1))
        return trial

    def _is_fit_weapon(self, attack: Attack) -> bool:
        held = self.draft.build.possessions.get(attack.id)
        return bool(held and _is_main_weapon(held.item) and not attack.shortfalls)

    def _weapons(self) -> list[Item]:
        weapons = [item for item in self.for_sale if _is_main_weapon(item)]
        trial = self._build_with(weapons)
        sheet = Sheet(trial)
        sheet.overload = 0  # only one of them will be carried
        attacks = {item: sheet.own_attacks[f"trial {item.slug}"] for item in weapons}
        loadout = self._sheet(self.draft.build).loadout

        def merit(item: Item) -> tuple[bool, bool, bool, bool, float]:
            attack = attacks[item]
            weighted_damage = float(at_average(attack.pool)) ** 2 * attack.damage.value
            return (
                not loadout.refusal(trial.possessions[attack.id]),
                attack.pool.skill.slug in self.brief.aims,
                attack.pool.rank > 0,
                item.price_bits <= self.draft.build.bits * WEAPON_SHARE,
                weighted_damage * (1 + attack.pool.rank) * self.brief.taste.uniform(0.7, 1.3),
            )

        return sorted((e for e in weapons if not attacks[e].shortfalls), key=merit, reverse=True)

    def _suits(self) -> Iterable[Item]:
        """Affordable armour, toughest first, that hinders neither spells nor the best skills."""
        build, core = self.draft.build, self.book.core
        caster = any(casts_with(self.book.talents[slug]) for slug in build.talents)
        suits = [e for e in self.for_sale if isinstance(e, Armour) and e.price_bits <= build.bits]
        if caster:
            suits = [suit for suit in suits if suit.weight <= core.free_casting_encumbrance]
        cared = [slug for slug, weight in self.interests.items() if weight > CAREER]

        def odds(trial: Build) -> list[Fraction]:
            sheet = self._sheet(trial)
            return [at_average(sheet.pools[slug]) for slug in cared]

        bare = odds(build)
        for suit in sorted(suits, key=lambda suit: (-suit.soak - suit.defense, suit.price_bits)):
            worn = odds(self._build_with([suit]))
            if all(after >= before for after, before in zip(worn, bare, strict=True)):
                yield suit

    def _tools(self) -> list[Item]:
        def use(item: Item) -> float:
            return max((self.interests[slug] for slug in skills_helped(item)), default=0)

        tools = [e for e in self.for_sale if isinstance(e, Gear) and e.category == "tools"]
        return sorted((tool for tool in tools if use(tool) > CAREER), key=use, reverse=True)


def _adds_room(item: Item) -> bool:
    stats = (effect for effect in item.effects if isinstance(effect, fx.Stat) and not effect.when)
    return any(each.stat == "encumbrance-threshold" and each.amount > 0 for each in stats)


def _is_main_weapon(item: Item) -> bool:
    """Whether an item is a weapon other than a shield or one that is lost when thrown."""
    return isinstance(item, Weapon) and not {"thrown", "shield"} & set(item.tags)
