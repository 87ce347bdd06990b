from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(load_rules_once_migrated, sender=self)


def load_rules_once_migrated(**kwargs: Any) -> None:
    """Leave any fully migrated database ready to play, however it was migrated."""
    from rules.releases import load_shipped_rules

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        load_shipped_rules()
