"""Race, career and free ranks."""

from dataclasses import replace

from django import forms

from characters.builder import Change
from characters.darksun.builder import DarkSunBuilder
from characters.forms import Cascading
from rules.darksun.engine.creation.draft import DarkSunDraft
from rules.darksun.engine.creation.entries.opening import ChooseCareer, ChooseRace, FreeRanks
from rules.engine.draft import Revision
from rules.engine.problems import Code, Refusal, Stale, counted, find, listed


class Rechoosing(Cascading[DarkSunBuilder]):
    def previewed(
        self, builder: DarkSunBuilder, revision: Revision[DarkSunDraft], title: str
    ) -> None:
        """Ask first if anything would be lost, or would come to another price."""
        left = revision.draft.build.xp_available
        repriced = builder.draft.repriced_in(revision.draft)
        changes = Revision(revision.draft, revision.lost + repriced)
        text = f"These would be lost or changed. The rest is kept, with {left} XP to spend."
        self.confirmed(builder, changes, title, text, "Make the change")


class SetRace(Rechoosing):
    race = forms.CharField()

    def perform(self, builder: DarkSunBuilder) -> Change:
        revision = builder.draft.choose(ChooseRace(race=self.cleaned_data["race"]))
        name = builder.book.races[self.cleaned_data["race"]].name
        self.previewed(builder, revision, f"Change your race to {name}?")
        left = revision.draft.build.xp_available
        return Change(f"Your race is {name}, with {left} XP to spend.", revision.draft)


class PickSpecialisation(Rechoosing):
    """A career is two specialisations. This picks, drops or replaces either of them."""

    pick = forms.CharField(required=False)
    drop = forms.CharField(required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        pick, drop = self.cleaned_data["pick"], self.cleaned_data["drop"]
        table, held = builder.book.specialisations, picked(builder)
        if not builder.build.race:
            raise Refusal(Code.OUT_OF_ORDER, "Choose a race first.")
        if pick in table and (barred := builder.barred("specialisation", table[pick])):
            raise barred
        if pick in held or (drop not in held if drop else len(held) == 2):
            raise Stale("Your specialisations are no longer the ones that were shown.")
        slugs = [pick if slug == drop else slug for slug in held] if drop else [*held, pick]
        names = [find(table, slug, "specialisation").name for slug in slugs if slug]
        wizard = replace(builder.wizard, pending=[pick] if pick and len(slugs) < 2 else [])
        if len(slugs) < 2:
            summary = f"{names[0]} it is. Now pick a second." if names else "Pick two."
            return Change(summary, wizard=wizard)
        revision = builder.draft.choose(ChooseCareer(specialisations=slugs))
        self.previewed(builder, revision, f"Change your career to {listed(names)}?")
        return Change(f"Your career is {listed(names)}.", revision.draft, wizard=wizard)


def picked(builder: DarkSunBuilder) -> list[str]:
    return list(builder.build.career) or builder.wizard.pending


class PlaceFreeRank(Rechoosing):
    source = forms.CharField()
    skill = forms.CharField()
    had = forms.IntegerField()
    add = forms.BooleanField(required=False)

    def perform(self, builder: DarkSunBuilder) -> Change:
        source, skill, had, add = (self.cleaned_data[k] for k in ("source", "skill", "had", "add"))
        name = find(builder.book.skills, skill, "skill").name
        skills = list(builder.build.free_ranks.get(source, []))
        if skills.count(skill) != had or not (add or had):
            raise Stale(f"{name} has {counted(skills.count(skill), 'free rank')} there by now.")
        if add:
            skills.append(skill)
        else:
            skills.remove(skill)
        revision = builder.draft.choose(FreeRanks(source=source, skills=skills))
        self.previewed(builder, revision, f"{'Place' if add else 'Take back'} a rank of {name}?")
        left = builder.build.free_rank_counts()[source] - len(skills)
        rank = revision.draft.build.ranks[skill]
        return Change(f"{name} is rank {rank}. {left or 'None'} left to place.", revision.draft)
