from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters import players
        from characters.actions import updates
        from rules.catalog.releases import published

        user_logged_in.connect(players.adopt_guest)
        published.connect(updates.follow)
