from typing import Any

from django.contrib import admin
from django.forms import BaseInlineFormSet
from django.http import HttpRequest

from rules.admin import EntryAdmin, Stacked, inline
from rules.admin.forms import RowForm
from rules.iroas import models
from rules.iroas.game import Iroas


class PickForm(RowForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if position := self.fields.get("position"):
            position.required, position.initial = False, None
            position.help_text = f"{position.help_text} Left blank, it goes last."
            if not self.instance.pk:
                self.initial["position"] = None


class Picks(BaseInlineFormSet[Any, Any, Any]):
    def clean(self) -> None:
        """Give each pick with no position the next one, before Django checks for duplicates."""
        kept = [form for form in self.forms if form.is_valid() and form.cleaned_data]
        last = max((form.cleaned_data.get("position") or 0 for form in kept), default=0)
        for form in kept:
            if form.cleaned_data.get("position") is None:
                last += 1
                form.cleaned_data["position"] = form.instance.position = last
        super().clean()


@admin.register(models.Option)
class OptionAdmin(EntryAdmin):
    groups = {
        "people": "For a nation",
        "renames_": "For a nation that renames a step",
        "given_": "Names",
    }
    inlines = [inline(models.Grant), inline(models.Pick, Stacked, form=PickForm, formset=Picks)]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.many_to_many:
            field.queryset = field.queryset.filter(step=models.Step.objects.first())  # the nations
        return field


# athas/editors/ready_mades.py registers the ready-mades.
PLAIN = [each for each in Iroas.catalog.values() if each not in (models.Option, models.ReadyMade)]
admin.site.register(PLAIN, EntryAdmin)
