"""The Rules editors: they may edit and publish every catalog, and do nothing else."""

from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q

from rules.games import GAMES

NAME = "Rules editors"
PUBLISH = "rules.publish_release"


def ensure() -> None:
    for label in ("rules", *GAMES):
        create_permissions(apps.get_app_config(label), verbosity=0)
    rights = Q(content_type__app_label__in=GAMES) | Q(codename=PUBLISH.split(".")[1])
    Group.objects.get_or_create(name=NAME)[0].permissions.add(*Permission.objects.filter(rights))


def admit(action: str, **kwargs: Any) -> None:
    """Make the group's members staff, which lets them into the admin and grants nothing else."""
    if action == "post_add":
        get_user_model().objects.filter(groups__name=NAME, is_staff=False).update(is_staff=True)
