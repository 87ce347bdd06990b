"""Earning and spending XP, one purchase at a time or along the whole path to a goal."""

from dataclasses import replace
from typing import ClassVar

from django import forms

from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.forms import (
    Action,
    Choice,
    Purchase,
    Question,
    TextField,
    Unseen,
    number_field,
    reason_field,
)
from rules.darksun.engine.advisor import likely, paths
from rules.darksun.engine.advisor.goals import Goal
from rules.darksun.engine.creation.build import Build
from rules.darksun.engine.creation.choices import NOTES, Ask, ask_skills
from rules.darksun.engine.creation.entries import training
from rules.darksun.engine.creation.entries.grants import MAX_GRANT, Grant
from rules.darksun.engine.creation.entries.story import MAX_AWARD, Award
from rules.darksun.engine.rulebook import Rulebook
from rules.engine.catalog import Named
from rules.engine.entries import Entry
from rules.engine.problems import Stale, counted, listed

REFUNDED = "You have bought this one. Pick it, and its XP comes back."


class SpendXp(Unseen, Purchase[DarkSunBuilder]):
    stage = "any"

    kind: ClassVar[type[Entry[Build]]]  # made from the fields that a subclass adds

    def entry(self) -> Entry[Build]:
        own = self.declared_fields.keys() - SpendXp.declared_fields.keys()
        return self.kind(**{name: self.cleaned_data[name] for name in own})

    def perform(self, builder: DarkSunBuilder) -> Change:
        self.agree(builder.draft.offer(self.entry()))
        return self.bought(builder, self.entry())

    def bought(self, builder: DarkSunBuilder, entry: Entry[Build]) -> Change:
        draft, price = builder.draft.add(entry), self.cleaned_data["price"]
        summary = f"Bought {self.cleaned_data['shown']} for {price} XP."
        if (rebate := builder.build.xp_spent + price - draft.build.xp_spent) > 0:
            summary += f" It makes earlier purchases {rebate} XP cheaper."
        return Change(f"{summary} {draft.build.xp_available} XP left.", draft)


class RaiseCharacteristic(SpendXp):
    kind = training.BuyCharacteristic
    characteristic = forms.CharField()


class RaiseSkill(SpendXp):
    kind = training.BuySkill
    skill = forms.CharField()


class AddSpecialisation(SpendXp):
    specialisation = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        slug, picks = self.cleaned_data["specialisation"], self.data.getlist("skills")
        self.agree(offer := builder.draft.offer_specialisation(slug))
        asked, answered = ask_skills(builder.book, slug), "answered" in self.data
        if asked.count and len(picks) != asked.count:
            build = builder.build
            new = [s for s in asked.options if build.ranks[s] and s not in build.career_skills]
            ticked = picks if answered else likely.career_skills(build, slug, new) or ()
            options = skill_options(builder.book, asked)
            choices = [Choice("skills", f"Pick {asked.count}", options, ticked, several=True)]
            error = f"Pick exactly {counted(asked.count, 'skill')}." if answered else ""
            text, button = (
                "These become career skills, which cost less XP.",
                f"Buy for {offer.cost}",
            )
            raise Question(
                offer.title, text, button, self.again(answered=1), (), choices, error=error
            )
        entry = training.BuySpecialisation(
            specialisation=slug, skills=picks if asked.count else None
        )
        return self.bought(builder, entry)


class TakePower(SpendXp):
    kind = training.BuyPower
    power = forms.CharField()
    cell = forms.CharField()


class TakeTalent(SpendXp):
    tree = forms.CharField()
    cell = forms.CharField()
    answered = forms.BooleanField(required=False)
    note = TextField(max_length=80)
    upgrade = forms.CharField(required=False)

    def entry(self) -> training.BuyTalent:
        return training.BuyTalent(tree=self.cleaned_data["tree"], cell=self.cleaned_data["cell"])

    def perform(self, builder: DarkSunBuilder) -> Change:
        entry, answered = self.entry(), self.cleaned_data["answered"]
        offer = builder.draft.offer_cell(entry.tree, entry.cell)
        self.agree(offer)
        talent, asked = entry.found_talent(builder.build), builder.draft.ask(entry)
        text = f"{talent.text} {talent.ruling}"
        question = Question(talent.name, text, f"Buy for {offer.cost}", self.again(answered=1))
        if talent.choice_type in NOTES:
            if not answered:
                raise replace(question, note=f"Your {talent.choice_type} (optional)")
            note = self.cleaned_data["note"]
            return self.bought(builder, replace(entry, choice=[note] if note else None))
        picks = self.data.getlist("choice")
        if asked.count and len(picks) != asked.count:
            error = f"Pick exactly {counted(asked.count, talent.choice_type)}." if answered else ""
            options = pickable(builder, asked)
            choice = Choice("choice", f"Pick {asked.count}", options, picks, asked.count > 1)
            raise replace(question, choices=[choice], error=error)
        entry = replace(entry, choice=picks or None)
        if upgrades := entry.upgrades(builder.build):
            if self.cleaned_data["upgrade"] not in upgrades:
                cells = upgrades.items()
                options = [
                    Named(slug=k, name=f"{e.name} ({e.cost} XP)", text=e.text) for k, e in cells
                ]
                choices = [Choice("upgrade", "Pick an upgrade, which is free too", options)]
                raise replace(
                    question, choices=choices, act=self.again(answered=1, choice=picks[0])
                )
            entry = replace(entry, upgrade=self.cleaned_data["upgrade"])
        return self.bought(builder, entry)


def skill_options(book: Rulebook, asked: Ask) -> list[Named]:
    """Each with only its characteristic, so that a dozen fit on a phone."""
    skills = (book.skills[slug] for slug in asked.options)
    return [Named(slug=e.slug, name=e.name, text=e.characteristic.title()) for e in skills]


def pickable(builder: DarkSunBuilder, asked: Ask) -> list[Named]:
    book = builder.book
    known: dict[str, Named] = {**book.terms, **book.skills, **book.powers}
    for slug in builder.build.powers:  # a draft may pick one that it has bought
        known[slug] = Named(slug=slug, name=known[slug].name, text=REFUNDED)
    return [known.get(slug) or Named(slug=slug, name=n) for slug, n in asked.options.items()]


class AddStartingXp(Action[DarkSunBuilder]):
    xp = number_field(1, MAX_AWARD, label="XP")
    note = reason_field()

    def perform(self, builder: DarkSunBuilder) -> Change:
        xp, note = self.cleaned_data["xp"], self.cleaned_data["note"]
        draft = builder.draft.add(Award(xp=xp, note=note or None))
        return Change(self.summary(xp, draft.build.xp_available), draft, reason=note)

    def summary(self, xp: int, left: int) -> str:
        return f"Added {xp} starting XP."


class EarnXp(AddStartingXp):
    stage = "play"

    def summary(self, xp: int, left: int) -> str:
        return f"Earned {xp} XP. You have {left} to spend."


class GrantRating(Action[DarkSunBuilder]):
    stage = "play"

    rating = forms.RegexField(r"^(skill|characteristic) \S+$", label="Skill or characteristic")
    amount = number_field(-MAX_GRANT, MAX_GRANT, label="Change")
    note = reason_field()

    def perform(self, builder: DarkSunBuilder) -> Change:
        (kind, slug), note = self.cleaned_data["rating"].split(), self.cleaned_data["note"]
        draft = builder.draft.add(Grant(amount=self.cleaned_data["amount"], **{kind: slug}), note)
        now = (draft.build.ranks if kind == "skill" else draft.build.characteristics)[slug]
        return Change(f"{draft.lines[-1].title}. It is now {now}.", draft, reason=note)


class FollowPath(Action[DarkSunBuilder]):
    stage = "any"
    buys = True

    goal = forms.CharField()
    legs = forms.CharField()
    price = forms.IntegerField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        goal = Goal.read(builder.build, self.cleaned_data["goal"])
        path = paths.cheapest(builder.draft, goal, builder.barred)
        if (path.digest, path.cost) != (self.cleaned_data["legs"], self.cleaned_data["price"]):
            raise Stale(f"The cheapest way to {goal.title(builder.build)} is no longer that one.")
        path.check_funds(builder.build)
        draft = path.follow(builder.draft, self._picks(builder, path))
        reached = builder.state.goal == goal.key
        state = replace(builder.state, goal=None) if reached else builder.state
        bought = listed(leg.title for leg in path.legs)
        summary = f"Bought {bought} for {max(path.cost, 0)} XP. {draft.build.xp_available} XP left."
        return Change(summary, draft, {"play": state.stored_over(builder.character.play)})

    def _picks(self, builder: DarkSunBuilder, path: paths.Path) -> dict[int, list[str]]:
        asking = {place: leg for place, leg in enumerate(path.legs) if leg.asked.count}
        picks = {place: self.data.getlist(f"choice{place}") for place in asking}
        if all(len(picks[place]) == leg.asked.count for place, leg in asking.items()):
            return picks
        choices = []
        for place, leg in asking.items():
            count, options = leg.asked.count, pickable(builder, leg.asked)
            label = f"{leg.title}: pick {count}"
            choices.append(Choice(f"choice{place}", label, options, picks[place], count > 1))
        error = "Pick exactly as many as each asks for." if any(picks.values()) else ""
        text, button = "Some steps of this path ask you to choose.", f"Buy for {path.cost} XP"
        raise Question("On the way", text, button, self.again(), choices=choices, error=error)
