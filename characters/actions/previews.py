"""Previews: the purchase is made but not saved, and the sheets before and after are compared."""

from typing import Any

from characters.actions.changes import completed
from characters.builder import Builder, Change
from characters.display.controls import Control, act
from characters.games import game_of
from rules.engine import comparing
from rules.engine.comparing import Difference
from rules.engine.odds import percent
from rules.engine.problems import listed


def switch(builder: Builder[Any]) -> Control:
    on = builder.wizard.previews
    sends = act(action="previews") if on else act(action="previews", on=1)
    note = "Purchases ask first" if on else "Preview each purchase"
    return Control("previews", sends, "What would this do?", "", "quiet", note, pressed=on)


def outcome(builder: Builder[Any], change: Change) -> Builder[Any]:
    """An unsaved copy of the character, with the change applied."""
    change = completed(builder, change)
    play = change.fields.get("play", builder.character.play)
    return builder.supposing(change.draft or builder.draft, play)


def of(builder: Builder[Any], change: Change) -> tuple[str, str, list[Difference]]:
    """A title, a sentence, and each number that would change."""
    after = outcome(builder, change)
    draft = after.draft
    had = {(line.uid, line.title) for line in builder.draft.lines}
    known = {uid for uid, _ in had}
    added = [line for line in draft.lines if line.uid not in known]
    new = added or [line for line in draft.lines if (line.uid, line.title) not in had]
    warnings = [each for each in after.warnings if each not in builder.warnings]
    about = [each.text for line in new[-1:] for each in line.entry.content(draft.build) if each]
    text = " ".join(filter(None, [*about, change.aside, *warnings]))
    return f"What {listed(line.title for line in new)} would do", text, differences(builder, after)


def differences(before: Builder[Any], after: Builder[Any]) -> list[Difference]:
    return comparing.differences(_figures(before), _figures(after))


def _figures(builder: Builder[Any]) -> dict[str, object]:
    comparer = game_of(builder).comparer
    odds = {name: percent(chance) for name, chance in comparer.chances(builder).items()}
    return comparer.numbers(builder) | odds
