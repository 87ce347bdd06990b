from django.apps import AppConfig


class DarkSunRulesConfig(AppConfig):
    name = "rules.darksun"
    label = "darksun"
    verbose_name = "Dark Sun rules"

    def ready(self) -> None:
        from rules import games
        from rules.darksun.game import DarkSun

        games.register(DarkSun())
