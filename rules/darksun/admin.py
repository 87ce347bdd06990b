from django.contrib import admin

from rules.admin import EntryAdmin, inline
from rules.darksun import models
from rules.darksun.game import DarkSun

PARTS: dict[type, list[type]] = {
    models.Race: [inline(models.RaceAbility, stacked=True)],
    models.Specialisation: [inline(models.TalentCell, autocomplete_fields=("talent",))],
    models.Power: [inline(models.PowerUpgrade, stacked=True)],
    models.Weapon: [inline(models.WeaponQuality)],
    models.Armour: [inline(models.ArmourQuality)],
    models.Spell: [inline(models.SpellEffect, stacked=True)],
    models.Adversary: [
        inline(models.AdversarySkill),
        inline(models.AdversaryTalent, autocomplete_fields=("talent",)),
        inline(models.AdversaryAttack, stacked=True),
        inline(models.AdversaryAbility, stacked=True),
    ],
}

for model in DarkSun.catalog.values():
    admin.site.register(model, EntryAdmin, inlines=PARTS.get(model, []))
