"""Talents and psionic powers, and the trees that sell them."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.darksun.models.bases import (
    MAX_COLUMNS,
    Cell,
    HasChoice,
    HasEffects,
    HasRequirement,
)
from rules.darksun.models.core import Skill
from rules.models import CatalogEntry, Described, choices


class Talent(CatalogEntry, HasChoice, HasRequirement):
    ranked = models.BooleanField(default=False)
    activation = models.CharField(max_length=10, choices=choices(["passive", "active"]))
    npc_only = models.BooleanField("only for NPCs", default=False)
    improves = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")


class Specialisation(CatalogEntry):
    parts = ("cells",)

    career_skills = models.ManyToManyField(Skill, related_name="specialisations")


class TalentCell(Cell):
    key_fields = ("specialisation", "row", "column")

    specialisation = models.ForeignKey(Specialisation, models.CASCADE, related_name="cells")
    talent = models.ForeignKey(Talent, models.PROTECT, related_name="cells")

    class Meta:
        ordering = ["row", "column"]
        constraints = [
            models.UniqueConstraint(
                fields=["specialisation", "row", "column"], name="one_talent_a_cell"
            )
        ]

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}"


class Psionic(HasEffects):
    pips = models.PositiveSmallIntegerField(default=0, help_text="What it costs to use on a roll.")
    commits = models.PositiveSmallIntegerField(default=0, help_text="Dice set aside to keep it up.")

    class Meta:
        abstract = True


class Power(CatalogEntry, Psionic, HasRequirement):
    parts = ("upgrades",)

    cost = models.PositiveSmallIntegerField()
    warning = models.TextField(blank=True, help_text="Shown to the player and the GM.")


class PowerUpgrade(Described, Psionic, Cell):
    key_fields = ("power", "row", "column")

    power = models.ForeignKey(Power, models.CASCADE, related_name="upgrades")
    slug = models.SlugField(max_length=60, help_text="The same for each cell of one upgrade.")
    span = models.PositiveSmallIntegerField(
        "columns wide", default=1, validators=[MinValueValidator(1), MaxValueValidator(MAX_COLUMNS)]
    )

    class Meta:
        ordering = ["row", "column"]
        constraints = [
            models.UniqueConstraint(fields=["power", "row", "column"], name="one_upgrade_a_cell")
        ]
