from typing import Any

from django import forms
from django.utils.text import slugify

from rules.catalog import writing
from rules.games import GAMES, Game
from rules.notations import Notation


class NotationField(forms.CharField):
    """A JSON field, written as plain text."""

    def __init__(self, notation: Notation | None, **options: Any) -> None:
        assert notation and notation.read, "Every JSON field needs a notation or an editor."
        self.write, self.read = notation.write, notation.read
        options["help_text"] = f"{options['help_text']} {notation.help}".strip()
        attrs = {"rows": 4, "class": "rules-text"}
        widget = forms.Textarea(attrs) if notation.lines else forms.TextInput({"class": "wide"})
        super().__init__(widget=widget, **options)

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else self.write(value) if value else ""

    def clean(self, value: Any) -> Any:
        try:
            return self.read(super().clean(value))
        except ValueError as cause:
            raise forms.ValidationError(str(cause)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        differs = self.prepare_value(initial).split("\n") != (data or "").splitlines()
        return differs and bool(initial or data)


class RowForm(forms.ModelForm[Any]):
    def clean(self) -> dict[str, Any]:
        """Keep untouched JSON exactly as stored, and undo the browser's CRLF line ends."""
        super().clean()
        for field in self.instance._meta.fields:
            name, value = field.name, self.cleaned_data.get(field.name)
            if field.get_internal_type() == "JSONField" and name in self.cleaned_data:
                if name not in self.changed_data:
                    self.cleaned_data[name] = getattr(self.instance, name)
            elif isinstance(value, str):
                self.cleaned_data[name] = value.replace("\r\n", "\n")
        return self.cleaned_data

    def clean_slug(self) -> str:
        return str(self.cleaned_data["slug"]).lower()


def checked_slug(game: Game, table: str, slug: str) -> str:
    if game.catalog[table].objects.filter(slug=slug).exists():
        raise forms.ValidationError("Another entry has this slug.")
    if writing.slug_was_used(game, (table, slug)):
        raise forms.ValidationError(
            "A deleted entry had this slug, and characters may still name it. Pick another, or"
            " restore that entry from the list of changes."
        )
    return slug


class EntryForm(RowForm):
    def clean_slug(self) -> str:
        game = GAMES[self.instance._meta.app_label]
        return checked_slug(game, writing.table_of(game, type(self.instance)), super().clean_slug())


class CopyForm(forms.Form):
    name = forms.CharField(label="The copy's name", max_length=80)
    slug = forms.SlugField(
        max_length=60, required=False, help_text="Leave it blank to use the name."
    )

    def __init__(self, game: Game, table: str, *args: Any) -> None:
        super().__init__(*args)
        self.game, self.table = game, table

    def clean_slug(self) -> str:
        slug = self.cleaned_data["slug"].lower() or slugify(self.cleaned_data.get("name", ""))[:60]
        if not slug:
            raise forms.ValidationError("It needs a slug of Latin letters, digits and hyphens.")
        return checked_slug(self.game, self.table, slug)
