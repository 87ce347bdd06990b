"""From a button to an engine's play action, and from the engine's answer to a Change."""

from dataclasses import MISSING, fields
from types import ModuleType
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin

from django import forms

from characters.builder import Builder, Change
from characters.forms import Action, Unseen, number_field
from characters.models import Roll
from rules.engine.play import PlayAction, play


def performed(
    builder: Builder[Any], action: PlayAction[Any, Any], roll: Roll | None = None
) -> Change:
    """`roll` is the row in which to record any roll that the action makes or changes."""
    played, reverse = play(builder.sheet, builder.state, action)
    if roll:
        roll.record(played.result)
    draft = builder.draft.add(played.entry, note=played.undo) if played.entry else None
    changed = {"play": reverse.redone(builder.character.play)}
    return Change(played.words, draft, changed, warns=played.warns, roll=roll, undo=played.undo)


class PlayForm(Unseen, Action[Builder[Any]]):
    """The form for a play action whose fields all come from its button."""

    play_action: ClassVar[type[PlayAction[Any, Any]]]

    def perform(self, builder: Builder[Any]) -> Change:
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return performed(builder, self.play_action(**given))


def forms_for(*modules: ModuleType) -> dict[str, type[PlayForm]]:
    """A form for each play action in these engine modules that has a `do`."""
    classes = [each for m in modules for each in vars(m).values() if isinstance(each, type)]
    return {kind.do: _form(kind) for kind in classes if issubclass(kind, PlayAction) and kind.do}


def _form(kind: type[PlayAction[Any, Any]]) -> type[PlayForm]:
    declared = {each.name: _field(each.type, each.default is MISSING) for each in fields(kind)}
    stage = "any" if kind.in_creation else "play"
    members = {"play_action": kind, "stage": stage, **declared}
    return type(f"{kind.__name__}Form", (PlayForm,), members)


def _field(shape: Any, required: bool) -> forms.Field:
    if get_origin(shape) is Literal:
        choices = [(each, each) for each in get_args(shape)]
        return forms.TypedChoiceField(choices=choices, required=required, empty_value=None)
    if get_origin(shape) is Annotated:
        least, most = get_args(shape)[1]
        return number_field(least, most, required=required)
    if shape is bool:
        return forms.BooleanField(required=False)
    kinds: dict[type, type[forms.Field]] = {int: forms.IntegerField, str: forms.CharField}
    return kinds[shape](required=required)
