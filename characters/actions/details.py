"""Saving free text: a character's name and details, and the reason for an entry."""

from typing import Any

from django import forms

from characters.builder import Builder, Change
from characters.details import TEXTS, merged, texts
from characters.forms import Action, Reason, TextField


class SaveDetails(Action[Builder[Any]]):
    stage = "any"

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for key, text in TEXTS.items():
            if key in self.data:
                self.fields[key] = TextField(
                    label=text.label, max_length=text.max_length, lines=bool(text.rows)
                )

    def perform(self, builder: Builder[Any]) -> Change:
        stored, clashes = texts(builder.character), []
        for key, typed in self.cleaned_data.items():
            seen = self.data.get(f"{key}_version")
            if key == "name" and stored[key] and self.data[key] and not typed:
                clashes.append(f"A name needs more than spaces, so it is still {stored[key]}.")
                continue
            stored[key], clash = merged(TEXTS[key], stored[key], typed, seen)
            clashes += [clash] if clash else []
        name = stored.pop("name")
        details = builder.character.details | stored
        fields = {"name": name, "details": {key: text for key, text in details.items() if text}}
        return Change(" ".join(["Saved.", *clashes]), fields=fields, warns=bool(clashes))


class Explain(Action[Builder[Any]]):
    """A purchase takes one tap, so its reason is added afterwards."""

    stage = "play"

    uid = forms.CharField()

    def perform(self, builder: Builder[Any]) -> Change:
        line = builder.draft.line(self.cleaned_data["uid"])
        text = "It shows in the log."
        with self.asking(f"Why {line.title}?", text, "Save", Reason, note=line.note) as answers:
            draft = builder.draft.annotated(line, answers["note"])
            return Change(f"Saved the reason for {line.title}.", draft, reason=answers["note"])
