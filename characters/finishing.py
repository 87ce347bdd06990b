"""Ending creation, and opening it again."""

from typing import Any

from django import forms

from characters.actions import Action, Cascading, Question
from characters.builders import HELD, Builder, Change, Play, W
from rules.engine.draft import Draft, Held
from rules.engine.problems import counted

MOST_PREVIEWED = 30


class Finishing(Cascading[W]):
    def first_time(self, builder: W) -> Change:
        raise NotImplementedError

    def perform(self, builder: W) -> Change:
        if not builder.held:
            return self.first_time(builder)
        revision, play = builder.draft.resumed(builder.held), builder.play
        text = "Everything else from play comes back as it was."
        self.confirmed(builder, revision, "Finish with these changes?", text, "Finish")
        play |= play.pop(HELD)["play"]
        back = counted(len(revision.draft.recent_lines) - 1, "change")
        return Change(
            f"Finished again, with {back} from play kept.", revision.draft, {"play": play}
        )


def set_aside(builder: Builder[Any], draft: Draft[Any], held: list[Held]) -> Play:
    """The play state while creation is open again, holding whatever went with those entries."""
    play, kept = builder.play, builder.play_after(draft, builder.play)
    aside = {key: value for key, value in play.items() if kept.get(key) != value}
    return kept | {HELD: {"entries": held, "play": aside | play.get(HELD, {}).get("play", {})}}


class Reopen(Action[Builder[Any]]):
    stage = "play"

    revision = forms.IntegerField(required=False)

    def perform(self, builder: Builder[Any]) -> Change:
        draft, held = builder.draft.reopened()
        if self.cleaned_data["revision"] != builder.character.revision:
            raise self._preview(builder, [each["was"] for each in held[1:]])
        fields = {"play": set_aside(builder, draft, held)}
        return Change("Creation is open again. Finish it to get back to play.", draft, fields)

    def _preview(self, builder: Builder[Any], since: list[str]) -> Question:
        text = "You can change any choice that you made in creation. No die is rolled again."
        if since:
            text += (
                " What has happened since is set aside meanwhile. When you finish, all of it"
                " that is still legal comes back, and you are first shown any that is not:"
            )
        more = [f"and {len(since) - MOST_PREVIEWED} more"] if len(since) > MOST_PREVIEWED else []
        again = self.again(revision=builder.character.revision)
        return Question("Reopen creation?", text, "Reopen", again, since[:MOST_PREVIEWED] + more)
