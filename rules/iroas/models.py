from django.core.validators import MinValueValidator
from django.db import models

from rules.iroas.engine.rulebook import ItemKind, TraitKind
from rules.models import CatalogEntry, CatalogRow, GlossaryTerm, ReadyMadeCharacter, choices, within

GROUPS = choices(["martial", "physical", "social", "mental"])


class CoreRules(CatalogEntry):
    attribute_start = models.PositiveSmallIntegerField(validators=within(0, 20))
    attribute_cap = models.PositiveSmallIntegerField(validators=within(1, 20))
    attribute_scale = models.JSONField(help_text="What ratings mean.")
    defense_factor = models.PositiveSmallIntegerField(help_text="Times Dexterity.")
    health_factor = models.PositiveSmallIntegerField(help_text="Times Strength plus Stamina.")
    least_speed = models.PositiveSmallIntegerField()
    wealth_die = models.PositiveSmallIntegerField(validators=within(1, 100))
    least_wealth = models.PositiveSmallIntegerField(help_text="A trade cannot go under it.")
    trade_price = models.PositiveSmallIntegerField(
        help_text="Wealth for one Ravdoi point.", validators=within(1, 99)
    )
    gear_rating_cap = models.PositiveSmallIntegerField(validators=within(0, 20))
    level_cap_at_creation = models.PositiveSmallIntegerField(validators=within(0, 20))
    level_meanings = models.JSONField(help_text="What a ravdos of each level can do, from 1 up.")
    first_boon = models.PositiveSmallIntegerField(help_text="Added to a skill's rolls.")
    later_boon = models.PositiveSmallIntegerField(help_text="Added to a skill's rolls.")
    later_boon_dice = models.PositiveSmallIntegerField(
        help_text="Added to an attribute's rolls.", validators=within(0, 20)
    )

    class Meta(CatalogEntry.Meta):
        verbose_name = verbose_name_plural = "core rules"


class Term(GlossaryTerm):
    pass


class Trait(CatalogEntry):
    """Anything that a lifepath can raise: an attribute, a skill, or a modifier such as Health."""

    kind = models.CharField(max_length=10, choices=choices(TraitKind))
    group = models.CharField(max_length=10, choices=GROUPS, blank=True)
    position = models.PositiveSmallIntegerField(default=0, help_text="Ties go by name.")
    parries = models.BooleanField(default=False)
    dodges = models.BooleanField(default=False)
    earns_wealth = models.BooleanField(default=False, help_text="The best such skill counts.")


class TraitSet(CatalogEntry):
    """What a pick may be placed on: every trait of a kind and group, and any that are named."""

    kind = models.CharField(max_length=10, choices=choices(TraitKind), blank=True)
    group = models.CharField(max_length=10, choices=GROUPS, blank=True)
    traits = models.ManyToManyField(Trait, blank=True, related_name="+")


class Step(CatalogEntry):
    position = models.PositiveSmallIntegerField(unique=True)

    class Meta(CatalogEntry.Meta):
        ordering = ["position"]


class Option(CatalogEntry):
    """A choice at a step. Its text tells that part of a life, and makes the sheet's history."""

    parts = ("grants", "picks")

    step = models.ForeignKey(Step, models.PROTECT, related_name="options")
    position = models.PositiveSmallIntegerField(default=0, help_text="Ties go by name.")
    people = models.CharField(max_length=40, blank=True, help_text="For a nation: Aspidan.")
    only_for = models.ManyToManyField(
        "self",
        symmetrical=False,
        blank=True,
        related_name="+",
        help_text="With none ticked, every nation.",
    )
    not_for = models.ManyToManyField("self", symmetrical=False, blank=True, related_name="+")
    renames_step = models.ForeignKey(Step, models.SET_NULL, null=True, blank=True, related_name="+")
    renames_step_to = models.CharField(max_length=40, blank=True)
    given_names = models.JSONField(
        default=list, blank=True, help_text="A random character who takes this may get one."
    )


class Grant(CatalogRow):
    key_fields = ("option", "trait")

    option = models.ForeignKey(Option, models.CASCADE, related_name="grants")
    trait = models.ForeignKey(Trait, models.PROTECT, related_name="+")
    amount = models.SmallIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["option", "trait"], name="a_grant_once")]

    def __str__(self) -> str:
        return f"{self.trait} {self.amount:+}"


class Pick(CatalogRow):
    """A +1 that the player places, on a member of the set or on one of the traits."""

    key_fields = ("option", "position")

    option = models.ForeignKey(Option, models.CASCADE, related_name="picks")
    position = models.PositiveSmallIntegerField(
        default=1, help_text="Its place among a file's picks."
    )
    among = models.ForeignKey(TraitSet, models.PROTECT, null=True, blank=True, related_name="+")
    traits = models.ManyToManyField(Trait, blank=True, related_name="+")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["option", "position"], name="a_pick_once")]

    def __str__(self) -> str:
        return f"Pick {self.position}"


class Ravdos(CatalogEntry):
    level = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="Also its price. Blank if the player picks it.",
        validators=within(0, 20),
    )
    boons = models.BooleanField(default=False, help_text="One for each level.")

    class Meta(CatalogEntry.Meta):
        verbose_name_plural = "ravdoi"


class HouseItem(CatalogEntry):
    """Mundane gear. The book lists none, so all of it is house content."""

    kind = models.CharField(max_length=10, choices=choices(ItemKind))
    wealth = models.PositiveSmallIntegerField(validators=[MinValueValidator(1)])
    strength = models.PositiveSmallIntegerField("least Strength", default=0)
    skill = models.ForeignKey(Trait, models.PROTECT, null=True, blank=True, related_name="+")
    accuracy = models.SmallIntegerField(default=0)
    damage = models.PositiveSmallIntegerField("damage dice", default=0)
    rating = models.PositiveSmallIntegerField("armor rating", default=0, validators=within(0, 20))
    penalty = models.PositiveSmallIntegerField(default=0)


class ReadyMade(ReadyMadeCharacter):
    pass
