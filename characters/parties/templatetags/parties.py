from typing import Any

from django import forms, template

from characters.games import Builder
from characters.parties.tables import Table

register = template.Library()


@register.simple_tag
def award_form(table: Table[Any], book: Any) -> forms.Form:
    form = table.award_form(book)
    for field in form.fields.values():
        chooses = isinstance(field, forms.ChoiceField)
        field.widget.attrs["class"] = "form-select" if chooses else "form-control"
    return form


@register.filter
def figures(builder: Builder[Any]) -> dict[str, str | int]:
    return builder.table.figures(builder)
