from django.contrib import admin

from rules.admin import EntryAdmin
from rules.darksun import models


class AbilityInline(admin.StackedInline[models.RaceAbility, models.Race]):
    model = models.RaceAbility
    extra = 0


class TalentCellInline(admin.TabularInline[models.TalentCell, models.Specialisation]):
    model = models.TalentCell
    autocomplete_fields = ("talent",)
    extra = 0


class UpgradeInline(admin.StackedInline[models.PowerUpgrade, models.Power]):
    model = models.PowerUpgrade
    extra = 0


class WeaponQualityInline(admin.TabularInline[models.WeaponQuality, models.Weapon]):
    model = models.WeaponQuality
    extra = 0


class ArmourQualityInline(admin.TabularInline[models.ArmourQuality, models.Armour]):
    model = models.ArmourQuality
    extra = 0


admin.site.register(models.Race, EntryAdmin, inlines=[AbilityInline])
admin.site.register(models.Specialisation, EntryAdmin, inlines=[TalentCellInline])
admin.site.register(models.Power, EntryAdmin, inlines=[UpgradeInline])
admin.site.register(models.Weapon, EntryAdmin, inlines=[WeaponQualityInline])
admin.site.register(models.Armour, EntryAdmin, inlines=[ArmourQualityInline])
admin.site.register(
    [
        models.Attachment,
        models.CoreRules,
        models.Gear,
        models.Motivation,
        models.MotivationCategory,
        models.Mount,
        models.Quality,
        models.Skill,
        models.Talent,
        models.Term,
        models.WildTalent,
    ],
    EntryAdmin,
)
