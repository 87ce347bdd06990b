"""What would this do? The purchase itself, left unsaved, and the two sheets compared."""

from typing import Any

from characters.actions.changes import completed
from characters.display.controls import Control, act
from characters.games import Builder, Change
from rules.engine import comparing
from rules.engine.comparing import Difference
from rules.engine.odds import percent
from rules.engine.problems import listed

PREVIEWS = "previews"  # in Character.wizard


def wanted(builder: Builder[Any]) -> bool:
    return bool(builder.character.wizard.get(PREVIEWS))


def switch(builder: Builder[Any]) -> Control:
    on = wanted(builder)
    sends = act(action="previews") if on else act(action="previews", on=1)
    note = "Purchases ask first" if on else "Preview each purchase"
    return Control("previews", sends, "What would this do?", "", "quiet", note, pressed=on)


def outcome(builder: Builder[Any], change: Change) -> Builder[Any]:
    """An unsaved twin, as a change would leave the character."""
    change = completed(builder, change)
    return builder.supposing(change.draft or builder.draft, change.fields.get("play", builder.play))


def of(builder: Builder[Any], change: Change) -> tuple[str, str, list[Difference]]:
    """A title, a sentence, and each number that would change."""
    after = outcome(builder, change)
    draft = after.draft
    had = {(line.uid, line.title) for line in builder.draft.lines}
    known = {uid for uid, _ in had}
    new = [line for line in draft.lines if line.uid not in known] or [
        line for line in draft.lines if (line.uid, line.title) not in had
    ]
    warnings = [each for each in after.warnings if each not in builder.warnings]
    about = [each.text for line in new[-1:] for each in line.entry.content(draft.build) if each]
    text = " ".join(filter(None, [*about, change.aside, *warnings]))
    return f"What {listed(line.title for line in new)} would do", text, differences(builder, after)


def differences(before: Builder[Any], after: Builder[Any]) -> list[Difference]:
    return comparing.differences(_figures(before), _figures(after))


def _figures(builder: Builder[Any]) -> dict[str, object]:
    return builder.numbers() | {name: percent(odds) for name, odds in builder.chances().items()}
