from django.contrib import admin

from rules.admin import EntryAdmin
from rules.iroas import models


class GrantInline(admin.TabularInline[models.Grant, models.Option]):
    model = models.Grant
    extra = 0


class PickInline(admin.TabularInline[models.Pick, models.Option]):
    model = models.Pick
    extra = 0


admin.site.register(
    models.Option, EntryAdmin, inlines=[GrantInline, PickInline], list_filter=["step"]
)
admin.site.register(
    [
        models.CoreRules,
        models.HouseItem,
        models.Ravdos,
        models.Step,
        models.Term,
        models.Trait,
        models.TraitSet,
    ],
    EntryAdmin,
)
