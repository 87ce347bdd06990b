from django.apps import AppConfig
from django.db.models.signals import pre_migrate

from athas.hosting.safety import copy_before_migrating


class HostingConfig(AppConfig):
    name = "athas.hosting"

    def ready(self) -> None:
        pre_migrate.connect(copy_before_migrating, sender=self)
