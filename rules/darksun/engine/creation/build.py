"""What replay knows of a character so far."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.items import Possession
from rules.darksun.engine.rulebook import (
    CHARACTERISTICS,
    HasEffects,
    Item,
    Motivation,
    PowerCell,
    Race,
    Rulebook,
)
from rules.darksun.engine.trees import BASE
from rules.engine.catalog import Named, offered
from rules.engine.entries import MAX_AMOUNT
from rules.engine.explained import Part
from rules.engine.problems import counted, listed

CAREER = "career"  # the source of the free ranks that every character gets
MUTABLE = dict, list, set


@dataclass
class Build:
    book: Rulebook
    race: Race | None = None
    career: tuple[str, ...] = ()
    specialisations: list[str] = field(default_factory=list)
    career_skills: set[str] = field(default_factory=set)
    tree_skills: dict[str, Sequence[str]] = field(default_factory=dict)  # that each tree gave
    free_ranks: dict[str, list[str]] = field(default_factory=dict)

    characteristics: Counter[str] = field(default_factory=Counter)
    ranks: Counter[str] = field(default_factory=Counter)
    # Where each point of a characteristic or skill came from.
    origins: dict[tuple[str, str], dict[str, Part]] = field(default_factory=dict)
    characteristics_at_finish: Counter[str] | None = None

    talents: Counter[str] = field(default_factory=Counter)
    talent_cells: dict[str, list[str]] = field(default_factory=dict)
    picks: dict[str, list[str]] = field(default_factory=dict)
    talent_notes: dict[str, str] = field(default_factory=dict)
    powers: dict[str, list[str]] = field(default_factory=dict)

    motivations: list[str] = field(default_factory=list)
    motivation_text: str = ""
    written_motivations: dict[str, str] = field(default_factory=dict)  # by category
    wild_talent: HasEffects | None = None
    possessions: dict[str, Possession] = field(default_factory=dict)
    item_ids: set[str] = field(default_factory=set)  # every id ever used, even of items now gone
    times_bought: Counter[str] = field(default_factory=Counter)

    xp_origins: Counter[str] = field(default_factory=Counter)
    xp_total: int = 0
    xp_spent: int = 0
    has_purchases: bool = False
    bits_origins: Counter[str] = field(default_factory=Counter)
    bits: int = 0

    def copy(self) -> Self:
        twin = copy(self)
        held = vars(self).items()
        vars(twin).update({name: each.copy() for name, each in held if isinstance(each, MUTABLE)})
        for lists in (twin.talent_cells, twin.picks, twin.powers):
            lists.update({key: each.copy() for key, each in lists.items()})
        return twin

    def on_credit(self) -> Self:
        """A copy that can afford anything, for asking what things would cost."""
        twin = self.copy()
        twin.xp_total += MAX_AMOUNT
        twin.bits += MAX_AMOUNT
        return twin

    @property
    def finished(self) -> bool:
        return self.characteristics_at_finish is not None

    @property
    def xp_available(self) -> int:
        return self.xp_total - self.xp_spent

    @property
    def characteristic_cap(self) -> int:
        core = self.book.core
        return core.characteristic_cap if self.finished else core.characteristic_cap_at_creation

    @property
    def skill_cap(self) -> int:
        core = self.book.core
        return core.skill_cap if self.finished else core.skill_cap_at_creation

    @property
    def has_motivation(self) -> bool:
        return bool(self.motivations or self.motivation_text or self.written_motivations)

    def motivations_lacking(self) -> list[Named]:
        """The categories from which one is still needed."""
        if not self.book.core.motivation_of_each_category:
            return []
        had = {self.book.motivations[slug].category for slug in self.motivations}
        had |= self.written_motivations.keys()
        return [
            e for slug, e in offered(self.book.motivation_categories).items() if slug not in had
        ]

    def drives(self) -> list[Motivation]:
        """The motivations as a sheet lists them: by category, if one of each is needed."""
        book, found = self.book, [self.book.motivations[slug] for slug in self.motivations]
        if not book.core.motivation_of_each_category:
            return found
        own: dict[str, Any] = {"slug": "", "name": "Your own", "roll_from": None, "roll_to": None}
        found += (
            Motivation(**own, text=t, category=c) for c, t in self.written_motivations.items()
        )
        return [
            each.model_copy(update={"name": f"{category.name}: {each.name}"})
            for slug, category in book.motivation_categories.items()
            for each in found
            if each.category == slug
        ]

    def starting_skills(self) -> Counter[str]:
        """The career skills of the first two specialisations, each as often as they give it."""
        return Counter(skill for slug in self.career for skill in self.tree_skills[slug])

    def gain_xp(self, xp: int, source: str) -> None:
        self.xp_total += xp
        self.xp_origins["Earned in play" if self.finished else source] += xp

    def gain_bits(self, bits: int, source: str) -> None:
        """Money gained and spent in play is summed under two headings; the log has the details."""
        self.bits += bits
        if self.finished:
            source = "Spent in play" if bits < 0 else "Gained in play"
        self.bits_origins[source] += bits

    def next_possession(self, id_: str, item: Item, quantity: int) -> Possession:
        return Possession(id_, item, quantity, self.times_bought[item.slug] + 1)

    def possess(self, new: Possession) -> None:
        self.possessions[new.id] = new
        self.item_ids.add(new.id)
        self.times_bought[new.item.slug] += 1

    def alter(self, id_: str, **changes: Any) -> None:
        """Change a possession's fields, and remove it if its quantity falls to 0."""
        held = self.possessions[id_] = replace(self.possessions[id_], **changes)
        if not held.quantity:
            del self.possessions[id_]
            alike = (each for each in self.possessions.values() if each.item is held.item)
            self.times_bought[held.item.slug] = max((each.number for each in alike), default=0)

    def raise_characteristic(self, slug: str, amount: int, source: str) -> None:
        self.characteristics[slug] += amount
        self._credit(("characteristic", slug), amount, source)

    def raise_skill(self, slug: str, amount: int, source: str) -> None:
        self.ranks[slug] += amount
        self._credit(("skill", slug), amount, source)

    def _credit(self, raised: tuple[str, str], amount: int, source: str) -> None:
        """The parts are replaced, not altered, so that copies of a build can share them."""
        parts = self.origins.get(raised, {})
        had = parts[source].amount if source in parts else 0
        self.origins[raised] = parts | {source: Part(source, had + amount)}

    def parts_of(self, kind: str, slug: str) -> list[Part]:
        return list(self.origins.get((kind, slug), {}).values())

    def add_specialisation(self, slug: str, skills: Sequence[str]) -> None:
        self.specialisations.append(slug)
        self.tree_skills[slug] = skills
        self.career_skills.update(skills)
        self.talent_cells[slug] = []

    def gain_talent(self, slug: str, picks: Sequence[str] = ()) -> None:
        talent = self.book.talents[slug]
        if self.talents[slug] and not talent.ranked:
            return
        self.talents[slug] += 1
        self.picks.setdefault(slug, []).extend(picks)
        self.grant(talent, first=self.talents[slug] == 1)
        self.grant_picked(talent, picks)

    def grant(self, source: HasEffects, first: bool = True) -> None:
        """Apply a source's permanent grants. After the `first` rank, only `per_rank` ones apply."""
        for effect in source.effects:
            if first or effect.per_rank:
                self._grant(effect, source.name, [s for s in subjects(effect) if s != fx.CHOSEN])

    def grant_picked(self, source: HasEffects, picks: Sequence[str]) -> None:
        """Apply the source's grants that go to the player's picks."""
        for effect in source.effects:
            if fx.CHOSEN in subjects(effect):
                self._grant(effect, source.name, picks)

    def _grant(self, effect: fx.Effect, source: str, slugs: Sequence[str]) -> None:
        if effect.when or effect.committed:
            return
        for slug in slugs:
            match effect:
                case fx.RaiseCharacteristic():
                    room = max(0, self.characteristic_cap - self.characteristics[slug])
                    self.raise_characteristic(slug, min(effect.amount, room), source)
                case fx.SkillRank():
                    room = max(0, self.skill_cap - self.ranks[slug])
                    self.raise_skill(slug, min(effect.amount, room), source)
                case fx.CareerSkill():
                    self.career_skills.add(slug)
                case fx.TalentRank():
                    for _ in range(effect.amount):
                        self.gain_talent(slug)
                case fx.FreePower() if slug not in self.powers:
                    self.gain_power_cell(slug, BASE)

    def gain_power_cell(self, power: str, cell: str) -> None:
        self.powers.setdefault(power, []).append(cell)
        self.grant(self.book.powers[power].tree.cells[cell])

    def power_cells(self) -> list[PowerCell]:
        powers = self.book.powers
        return [powers[slug].tree.cells[key] for slug, keys in self.powers.items() for key in keys]

    def free_rank_counts(self) -> dict[str, int]:
        """How many free skill ranks the player places, for the career and each race ability."""
        abilities = self.race.abilities.values() if self.race else ()
        racial = {each.slug: each.choice_count for each in abilities if each.choice_type == "skill"}
        return {CAREER: self.book.core.free_career_ranks} | racial

    def missing(self) -> dict[str, str]:
        """What is needed before finishing, in words, keyed by the kind of entry that chooses it."""
        counts = self.free_rank_counts()
        ranks = sum(counts.values()) - sum(map(len, self.free_ranks.values()))
        kinds = [f"a {each.name}" for each in self.motivations_lacking()]
        needs = {
            "race": "" if self.race else "a race",
            "career": "" if self.career else "two specialisations",
            "free-ranks": counted(ranks, "more free rank") if ranks else "",
            "motivation": listed(kinds) or ("" if self.has_motivation else "a motivation"),
            "wild-talent": "" if self.wild_talent else "a wild talent",
        }
        return {kind: words for kind, words in needs.items() if words}

    def name_of(self, slug: str) -> str:
        """The name of a picked characteristic, skill or power."""
        named = self.book.skills.get(slug) or self.book.powers.get(slug)
        return named.name if named else CHARACTERISTICS[slug]


def subjects(effect: fx.Effect) -> Sequence[str]:
    """The slugs of the characteristic, skills, talent or power that an effect grants."""
    match effect:
        case fx.RaiseCharacteristic():
            return [effect.characteristic]
        case fx.SkillRank() | fx.CareerSkill():
            return effect.skills
        case fx.TalentRank():
            return [effect.talent]
        case fx.FreePower():
            return [effect.power]
    return ()
