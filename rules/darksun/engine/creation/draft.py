"""Editing a Dark Sun ledger, and what is on offer to one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Self

from rules.darksun.engine import effects as fx
from rules.darksun.engine.creation.arrange import arrange
from rules.darksun.engine.creation.build import Build, subjects
from rules.darksun.engine.creation.choices import Ask, ask, ask_skills
from rules.darksun.engine.creation.entries import replay
from rules.darksun.engine.creation.entries.base import XpPurchase
from rules.darksun.engine.creation.entries.gear import Attach, BuyItem
from rules.darksun.engine.creation.entries.opening import ChooseCareer, ChooseRace, FreeRanks
from rules.darksun.engine.creation.entries.training import (
    BuyCharacteristic,
    BuyPower,
    BuySkill,
    BuySpecialisation,
    BuyTalent,
)
from rules.darksun.engine.money import coins
from rules.darksun.engine.rulebook import Rulebook
from rules.darksun.engine.trees import BASE
from rules.engine.draft import Draft, Revision, stamped
from rules.engine.entries import Entry, Offer, Raw, judge
from rules.engine.problems import Code, Refusal, find, listed
from rules.engine.replay import Line, Replay

OPENING = (ChooseRace, ChooseCareer, FreeRanks)
# A key on a talent's entry: the purchases of powers that the talent gives free. Replay ignores it.
REPLACES = "replaces"


class DarkSunDraft(Draft[Build]):
    @classmethod
    def open(cls, book: Rulebook, ledger: list[Raw]) -> Self:
        return cls(replay(book, ledger))

    @property
    def book(self) -> Rulebook:
        return self.build.book

    def blank(self) -> Replay[Build]:
        return replay(self.book)

    def settle(self, ledger: list[Raw]) -> Revision[Self]:
        run = arrange(self.book, ledger, self.build.picks)
        wanted = {raw["uid"] for raw in ledger if raw["do"] != FreeRanks.do}
        lost = [_loss(line, run.build) for line in self.dropped_in(run) if line.uid in wanted]
        ranks = Counter(s for raw in ledger if raw["do"] == FreeRanks.do for s in raw["skills"])
        ranks -= Counter(s for skills in run.build.free_ranks.values() for s in skills)
        free = [f"A free rank of {self.book.skills[slug].name}" for slug in ranks.elements()]
        return Revision(type(self)(run), free + lost)

    def given_back(self, after: Self) -> str:
        xp = after.build.xp_available - self.build.xp_available
        bits = after.build.bits - self.build.bits
        return listed(words for n, words in ((xp, f"{xp} XP"), (bits, coins(bits))) if n > 0)

    def offer(self, entry: Entry[Build]) -> Offer[Build]:
        """Judge an entry at the place that it would take in the ledger."""
        offer = judge(self._before_powers if isinstance(entry, BuyTalent) else self.build, entry)
        short = offer.refusal and offer.refusal.code == Code.CANNOT_AFFORD
        if (offer.refusal and not short) or not self._reprices(entry):
            return offer
        # Try the purchase with borrowed XP, to find its net price once the ledger is reordered.
        raw, loan = stamped(entry.raw()), stamped({"do": "award", "xp": max(offer.price, 1)})
        trial = self.settle([*self.ledger, loan, raw])
        line = next((line for line in trial.draft.lines if line.uid == raw["uid"]), None)
        if trial.lost or line is None:
            return offer
        net = trial.draft.build.xp_spent - self.build.xp_spent
        offer = Offer(entry, offer.title, line.price, rebate=line.price - net)
        try:
            entry.check_funds(self.build, offer.title, net)
        except Refusal as refusal:
            return replace(offer, refusal=refusal)
        return offer

    def add(self, entry: Entry[Build], note: str = "", **marks: bool) -> Self:
        """A talent that gives a bought power refunds it. Undoing the talent buys it again."""
        picks = entry.picks if isinstance(entry, BuyTalent) else ()
        bought = [line.raw for slug, line in self._bought_powers.items() if slug in picks]
        if not (bought and isinstance(entry, BuyTalent)):
            return super().add(entry, note, **marks)
        upgrade = entry.picks[0], entry.upgrade
        bought += (line.raw for line, e in self.lines_of(BuyPower) if (e.power, e.cell) == upgrade)
        if refusal := self.offer(entry).refusal:
            raise refusal
        raw = stamped(entry.raw()) | {REPLACES: bought}
        return self.settle([*(each for each in self.ledger if each not in bought), raw]).draft

    def tidied(self, raw: Raw, entry: Entry[Build]) -> Raw:
        tidy, replaced = super().tidied(raw, entry), raw.get(REPLACES)
        if isinstance(entry, BuyTalent) and isinstance(replaced, list):
            named = [each.get("power") for each in replaced if isinstance(each, dict)]
            powers = (slug for slug in entry.picks if slug in named and slug in self.book.powers)
            tidy[REPLACES] = [stamped(BuyPower(power=slug, cell=BASE).raw()) for slug in powers]
        return tidy

    def appends(self, entry: Entry[Build]) -> bool:
        """Whether the entry changes no other price, so that the ledger need not be sorted."""
        if isinstance(entry, BuyTalent):
            talent = entry.found_talent(self.build)
            grants = talent.choice_type or any(map(subjects, talent.effects))
            return not (grants or self._reprices(entry))
        if isinstance(entry, BuyCharacteristic | BuySpecialisation):
            return not (self._reprices(entry) or self._grants_were_bought)
        return isinstance(entry, BuySkill | BuyPower | BuyItem | Attach)

    def undo(self, line: Line[Build]) -> Revision[Self]:
        if self.finished:
            return super().undo(line)
        kept = [raw for raw in self.ledger if raw is not line.raw]
        return self.settle([*line.raw.get(REPLACES, ()), *kept])

    def repriced_in(self, after: Self) -> list[str]:
        """A sentence for each XP purchase whose rating or price is different in `after`."""
        now = {line.uid: line.priced for line in after.lines}
        kept = [(line.priced, now.get(line.uid)) for line, _ in self.lines_of(XpPurchase)]
        return [f"{old} becomes {new}" for old, new in kept if new and new != old]

    def refund(self, line: Line[Build]) -> int:
        if self.finished:
            return line.price
        if isinstance(line.entry, BuyItem):
            fitted = self.lines_of(Attach)
            return line.price + sum(each.price for each, on in fitted if on.id == line.entry.id)
        if REPLACES not in line.raw and not self._repriced_by_undoing(line.entry):
            return line.price
        return self.build.xp_spent - self.undo(line).draft.build.xp_spent

    def ask(self, entry: BuyTalent) -> Ask:
        return ask(self._before_powers, entry.found_talent(self.build))

    def offer_cell(self, tree: str, cell: str) -> Offer[Build]:
        """The offer for a talent cell, before the player has made any choice that it asks for."""
        entry = BuyTalent(tree=tree, cell=cell)
        asked = self.ask(entry)
        if not asked.count:
            return self.offer(entry)
        return self.offer(entry.picking(self.build, list(asked.options)[: asked.count]))

    def offer_specialisation(self, slug: str) -> Offer[Build]:
        """The offer for a specialisation, before the player has picked any of its skills."""
        find(self.book.specialisations, slug, "specialisation")
        asked = ask_skills(self.book, slug)
        if not asked.count:
            return self.offer(BuySpecialisation(specialisation=slug))
        # Skills with bought ranks make it cheapest, so the offer is open if any picks would be.
        skills = sorted(asked.options, key=lambda each: each not in self._bought_skills)
        return self.offer(BuySpecialisation(specialisation=slug, skills=skills[: asked.count]))

    def bases_of_ranks(self, skills: Iterable[str]) -> Mapping[str, object]:
        """By skill, all that the offer of its next rank rests on."""
        build, finished, xp, bases = self.build, self.finished, self.build.xp_available, {}
        for slug in skills:
            price = BuySkill(skill=slug).list_price(build)
            short = max(0, price - xp)
            bases[slug] = finished, build.ranks.get(slug), price, short
        return bases

    def basis_of_cell(self, tree: str, cell: str) -> tuple[object, ...] | None:
        """All that the offer of a talent rests on, while it is out of reach. Otherwise None."""
        drawn, owned = self.book.specialisations[tree].tree, self.build.talent_cells.get(tree)
        found = drawn.cells[cell]
        if found.row <= 1 or (owned and (cell in owned or drawn.connected(cell, owned))):
            return None
        return owned is None, self.build.talents.get(found.talent)

    def line_for(self, entry: Entry[Build]) -> Line[Build] | None:
        """The line that `entry` would replace, for a choice made only once, such as a race."""
        source = getattr(entry, "source", None)
        same = (line for line in self.lines if line.entry.do == entry.do)
        return next((line for line in same if line.raw.get("source") == source), None)

    def offer_choice(self, entry: Entry[Build]) -> Offer[Build]:
        """Judge a free choice, such as a race or a motivation, in place of the one made before."""
        line = self.line_for(entry)
        uid = line.uid if line else ""
        if uid not in self._openings:
            kept = (each for each in self.lines if isinstance(each.entry, OPENING))
            self._openings[uid] = replay(self.book, (e.raw for e in kept if e is not line)).build
        return judge(self._openings[uid], entry)

    def choose(self, entry: Entry[Build]) -> Revision[Self]:
        if refusal := self.offer_choice(entry).refusal:
            raise refusal
        return self.rewrite(self.line_for(entry), entry)

    @cached_property
    def _openings(self) -> dict[str, Build]:
        """A cache, by a line's uid, of the OPENING entries replayed without that line."""
        return {}

    @cached_property
    def _bought_powers(self) -> dict[str, Line[Build]]:
        bought = () if self.finished else self.lines_of(BuyPower)
        return {entry.power: line for line, entry in bought if entry.cell == BASE}

    @cached_property
    def _before_powers(self) -> Build:
        """The build without its bought powers, since a draft sorts talents before powers."""
        if not self._bought_powers:
            return self.build
        given = {p: cells for p, cells in self.build.powers.items() if p not in self._bought_powers}
        return replace(self.build, powers=given)

    @property
    def _grants_were_bought(self) -> bool:
        """Whether a talent has given a rating or a career skill, which makes order matter."""
        talents = (self.book.talents[slug] for slug in self._cells_per_talent)
        return any(subjects(effect) for each in talents for effect in each.effects)

    @cached_property
    def _bought_skills(self) -> set[str]:
        return {entry.skill for _, entry in self.lines_of(BuySkill)}

    @cached_property
    def _cells_per_talent(self) -> Counter[str]:
        return Counter(entry.found_talent(self.build).slug for _, entry in self.lines_of(BuyTalent))

    def _reprices(self, entry: Entry[Build]) -> bool:
        """Whether sorting this entry into the draft could change a price, so needs a trial."""
        if self.finished:
            return False
        match entry:
            case BuyCharacteristic():
                return any(entry.characteristic in picks for picks in self.build.picks.values())
            case BuySpecialisation():
                skills = (
                    entry.skills or self.book.specialisations[entry.specialisation].career_skills
                )
                return bool(self._bought_skills.intersection(skills) - self.build.career_skills)
            case BuyTalent():
                talent = entry.found_talent(self.build)
                return not talent.ranked and talent.slug in self._cells_per_talent
        return False

    def _repriced_by_undoing(self, entry: Entry[Build]) -> bool:
        match entry:
            case BuySpecialisation(specialisation=slug):
                skills = self.build.tree_skills[slug]
                used = self.build.talent_cells[slug] or self._bought_skills.intersection(skills)
                return bool(used) or slug != self.build.specialisations[-1]
            case BuyTalent():
                talent = entry.found_talent(self.build)
                repeated = not talent.ranked and self._cells_per_talent[talent.slug] > 1
                return repeated or any(isinstance(e, fx.CareerSkill) for e in talent.effects)
        return False


def _loss(line: Line[Build], after: Build) -> str:
    if isinstance(line.entry, BuySpecialisation) and line.entry.specialisation in after.career:
        return f"{line.title} joins your career, and its {line.cost} come back"
    return line.priced
