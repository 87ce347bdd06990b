from django.contrib import admin

from rules.admin import EntryAdmin, inline
from rules.iroas import models
from rules.iroas.game import Iroas

admin.site.register(
    models.Option,
    EntryAdmin,
    inlines=[inline(models.Grant), inline(models.Pick)],
    list_filter=["step"],
)
admin.site.register([each for each in Iroas.catalog.values() if each != models.Option], EntryAdmin)
