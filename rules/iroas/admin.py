from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from rules.admin import EntryAdmin, Stacked, inline
from rules.iroas import models
from rules.iroas.game import Iroas


@admin.register(models.Option)
class OptionAdmin(EntryAdmin):
    groups = {
        "people": "For a nation",
        "renames_": "For a nation that renames a step",
        "given_": "Names",
    }
    inlines = [inline(models.Grant), inline(models.Pick, Stacked)]

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.many_to_many:
            field.queryset = field.queryset.filter(step=models.Step.objects.first())  # the nations
        return field


admin.site.register([each for each in Iroas.catalog.values() if each != models.Option], EntryAdmin)
