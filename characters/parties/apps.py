from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class PartiesConfig(AppConfig):
    name = "characters.parties"
    label = "parties"

    def ready(self) -> None:
        from characters.parties import corrections, merging
        from rules.catalog.releases import published

        user_logged_in.connect(merging.adopt_guest)
        published.connect(corrections.follow)
