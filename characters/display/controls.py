"""The buttons that change a character, as values that a template only has to print."""

from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from rules.engine.draft import Draft
from rules.engine.entries import Offer
from rules.engine.party_entries import party_label
from rules.engine.play import Stored
from rules.engine.problems import Refusal
from rules.engine.replay import Line
from rules.engine.undo import latest as latest_record

LATEST = 5


class Control(NamedTuple):
    id: str
    act: str
    text: str
    spoken: str  # what a screen reader adds, since the text alone is only a price
    style: str = "buy"
    note: str = ""  # why it is locked, or what else it does
    locked: bool = False
    repeats: bool = False  # a second quick tap means "one more"
    pressed: bool | None = None  # for a switch


@lru_cache(maxsize=4096)
def as_button(control: Control) -> SafeString:
    """Every tap draws new buttons, and a template takes twice as long over each."""
    id_, sends, style = map(escape, (control.id, control.act, control.style))
    text, spoken, note = map(conditional_escape, (control.text, control.spoken, control.note))
    states = ' aria-disabled="true"' if control.locked else ""
    states += " data-repeats" if control.repeats else ""
    if control.pressed is not None:
        states += f' aria-pressed="{"true" if control.pressed else "false"}"'
    hidden = f' <span class="visually-hidden">{spoken}</span>' if control.spoken else ""
    inside = f"{text}{hidden} <small>{note}</small>" if control.note else f"{text}{hidden}"
    posts = f'form="act" name="act" value="{sends}"'
    return SafeString(f'<button id="{id_}" {posts} class="tap {style}"{states}>{inside}</button>')


@lru_cache(maxsize=4096)
def act(**fields: object) -> str:
    """An action and its fields, as the value of one button."""
    return urlencode(fields)


def quiet(id_: str, text: str, spoken: str = "", note: str = "", /, **fields: object) -> Control:
    """A secondary button that posts `fields`."""
    return Control(id_, act(**fields), text, spoken, "quiet", note)


def nudges(id_: str, spoken: str, /, **fields: object) -> tuple[Control, Control]:
    """The minus and plus buttons of a count. Each posts `fields`, with `by` as -1 or 1."""
    less = Control(f"less-{id_}", act(**fields, by=-1), "−", spoken, "nudge", repeats=True)
    return less, less._replace(id=f"more-{id_}", act=act(**fields, by=1), text="+")


def judged(control: Control, refusal: Refusal | None) -> Control:
    """The control, locked and saying why if the engine refuses what it asks for."""
    return control._replace(note=refusal.brief, locked=True) if refusal else control


def buy(id_: str, offer: Offer[Any], repeats: bool = False, **fields: object) -> Control:
    sends = act(**fields, shown=offer.title, price=offer.price)
    text = f"+ {offer.cost}" if repeats else offer.cost
    note = f"refunds {offer.entry.cost(offer.rebate)}" if offer.rebate else ""
    control = Control(id_, sends, text, f"buy {offer.title}", note=note, repeats=repeats)
    return judged(control, offer.refusal)


def undo(id_: str, draft: Draft[Any], line: Line[Any], repeats: bool = False) -> Control:
    if mark := party_label(line):
        return Control(id_, act(action="undo", uid=line.uid), mark, line.title, "undo", locked=True)
    refund = draft.refund(line)  # negative if other purchases would cost more without this one
    amount, sends = line.entry.cost(abs(refund)), act(action="undo", uid=line.uid)
    note = amount and (f"costs {amount}" if refund < 0 else f"{amount} back")
    return Control(id_, sends, "Undo", line.title, "undo", note, repeats=repeats)


def latest(draft: Draft[Any], kind: type[Any]) -> tuple[tuple[str, str, Control], ...]:
    """Recent entries of a kind, the newest first, each as its title, reason and Undo button."""
    lines = [line for line, _ in reversed(draft.recent_lines_of(kind)) if line.entry.undoable]
    shown = lines[:LATEST] if draft.finished else lines
    return tuple((line.title, line.note, undo(f"undo-{line.uid}", draft, line)) for line in shown)


def undo_control(play: Stored) -> Control | None:
    """The button that undoes the latest change to the play state."""
    if not (last := latest_record(play)):
        return None
    sends = act(action="undo-hurt", id=last["id"])
    return Control("undo-hurt", sends, "Undo", "", "undo", last["words"], repeats=True)
