"""Taking a step, rolling Wealth and finishing."""

from dataclasses import replace

from django import forms

from characters.actions.finishing import Finishing
from characters.builder import Change
from characters.forms import Cascading, Choice, Question, Unseen
from characters.iroas.builder import IroasBuilder
from rules.engine.problems import Stale, find, listed
from rules.iroas.engine.draft import offer_option
from rules.iroas.engine.entries.lifepath import Finish, RollWealth, TakeStep
from rules.iroas.engine.rulebook import Option


class Retaking(Cascading[IroasBuilder]):
    def retaken(
        self, builder: IroasBuilder, entry: TakeStep | RollWealth, name: str, **answers: str
    ) -> Change:
        retaken = builder.draft.retake(entry, builder.wizard.pending)
        text = "These would no longer fit. Everything else is kept."
        self.confirmed(builder, retaken, f"Change to {name}?", text, "Make the change", **answers)
        build = retaken.draft.build
        if isinstance(entry, RollWealth):
            summary = f"The die shows {entry.roll}, so your Wealth is {build.wealth}."
        else:
            chapter = build.lifepath[entry.step]
            summary = f"{chapter.source}{', with ' if entry.picks else ''}{listed(chapter.picked)}."
        wizard = replace(builder.wizard, pending=retaken.waiting)
        return Change(summary, retaken.draft, wizard=wizard)


class ChooseOption(Unseen, Retaking):
    option = forms.CharField()

    def perform(self, builder: IroasBuilder) -> Change:
        option = find(builder.book.options, self.cleaned_data["option"], "option")
        if refusal := offer_option(builder.draft.before(option.step), option).refusal:
            raise refusal
        answers = {f"pick{n}": self.data.get(f"pick{n}", "") for n in range(len(option.picks))}
        if not all(answers.values()):
            raise self._question(builder, option)
        entry = TakeStep(step=option.step, option=option.slug, picks=list(answers.values()))
        return self.retaken(builder, entry, option.name, **answers)

    def _question(self, builder: IroasBuilder, option: Option) -> Question:
        before, taken = builder.draft.before(option.step), builder.build.lifepath.get(option.step)
        picked = taken.picks if taken and taken.option is option else ()
        choices = []
        for n, pick in enumerate(option.picks):
            traits = builder.book.pickable[pick]
            allowed = [
                traits[s] for s in traits if not offer_option(before, option, {n: s}).refusal
            ]
            label = "+1 to one of these" if n == 0 else "And +1 to one of these"
            choices.append(Choice(f"pick{n}", label, allowed, picked[n : n + 1]))
        return Question(option.name, option.text, "Choose", self.again(), choices=choices)


class RollTheDie(Retaking):
    def perform(self, builder: IroasBuilder) -> Change:
        if builder.build.wealth_roll is not None:
            raise Stale("Wealth is rolled only once.")
        roll = builder.character.creation_dice().randint(1, builder.book.core.wealth_die)
        return self.retaken(builder, RollWealth(roll=roll, rolled_by="server"), str(roll))


class TypeTheDie(Retaking):
    """A typed roll can be corrected, since it may be a slip of the finger."""

    roll = forms.IntegerField(label="Your die")

    def perform(self, builder: IroasBuilder) -> Change:
        if builder.build.wealth_rolled_by == "server":
            raise Stale("The server has rolled your Wealth, and it is rolled only once.")
        roll = self.cleaned_data["roll"]
        entry = RollWealth(roll=roll, rolled_by="player")
        return self.retaken(builder, entry, f"a roll of {roll}", roll=str(roll))


class FinishCreation(Finishing[IroasBuilder]):
    def first_time(self, builder: IroasBuilder) -> Change:
        return Change("Finished! Your character is ready to play.", builder.draft.add(Finish()))
