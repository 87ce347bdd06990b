"""Columns that several Dark Sun models share."""

from django.core.exceptions import ValidationError
from django.db import models
from pydantic import TypeAdapter
from pydantic import ValidationError as SchemaError

from rules.darksun.engine.effects import Effect
from rules.models import CatalogRow, choices, within

# The largest grid that the stylesheet draws.
MAX_ROWS = 8
MAX_COLUMNS = 6


def validate_effects(value: object) -> None:
    try:
        TypeAdapter(list[Effect]).validate_python(value)
    except SchemaError as invalid:
        faults = [f"{' '.join(map(str, e['loc']))}: {e['msg']}" for e in invalid.errors()]
        raise ValidationError(faults) from None


class HasEffects(models.Model):
    effects = models.JSONField(default=list, blank=True, validators=[validate_effects])

    class Meta:
        abstract = True


class HasChoice(HasEffects):
    choice_type = models.CharField(
        "the player picks a",
        max_length=20,
        blank=True,
        choices=choices(["characteristic", "skill", "power", "animal", "spell"]),
        help_text="To use the pick, add an effect and tick “The player's pick” in it.",
    )
    choice_count = models.PositiveSmallIntegerField("how many", default=1, validators=within(1, 20))
    choice_skills = models.ManyToManyField(
        "darksun.Skill",
        blank=True,
        related_name="+",
        verbose_name="from these skills",
        help_text="With none, any skill will do.",
    )
    choice_non_career = models.BooleanField("only non-career skills", default=False)
    choice_each_rank = models.BooleanField("pick again at each rank", default=False)

    class Meta:
        abstract = True


class HasGist(models.Model):
    gist = models.CharField(
        max_length=32,
        blank=True,
        help_text="What it does in a few words, for its cell in a tree: “+1 strain threshold”.",
    )

    class Meta:
        abstract = True


class HasRequirement(models.Model):
    requires_skill = models.ForeignKey(
        "darksun.Skill", models.PROTECT, null=True, blank=True, related_name="+"
    )
    requires_rank = models.PositiveSmallIntegerField(default=1)

    class Meta:
        abstract = True


class HasCharacteristics(models.Model):
    brawn = models.PositiveSmallIntegerField(validators=within(0, 20))
    agility = models.PositiveSmallIntegerField(validators=within(0, 20))
    intellect = models.PositiveSmallIntegerField(validators=within(0, 20))
    cunning = models.PositiveSmallIntegerField(validators=within(0, 20))
    willpower = models.PositiveSmallIntegerField(validators=within(0, 20))
    presence = models.PositiveSmallIntegerField(validators=within(0, 20))

    class Meta:
        abstract = True


class Rolled(models.Model):
    roll_from = models.PositiveSmallIntegerField(null=True, blank=True)
    roll_to = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class Cell(CatalogRow):
    row = models.PositiveSmallIntegerField(validators=within(1, MAX_ROWS))
    column = models.PositiveSmallIntegerField(validators=within(1, MAX_COLUMNS))
    cost = models.PositiveSmallIntegerField()
    links = models.JSONField(default=list, blank=True)  # cells above or to the left, as "r1c2"

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"Row {self.row}, column {self.column}"
