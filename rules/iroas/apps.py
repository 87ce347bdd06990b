from django.apps import AppConfig


class IroasRulesConfig(AppConfig):
    name = "rules.iroas"
    label = "iroas"
    verbose_name = "Iroas rules"

    def ready(self) -> None:
        from rules import games
        from rules.iroas.game import Iroas

        games.register(Iroas())
