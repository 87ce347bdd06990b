from django.apps import AppConfig


class IroasCharactersConfig(AppConfig):
    name = "characters.iroas"
    label = "iroas_characters"

    def ready(self) -> None:
        from characters import games
        from characters.iroas.wizard import IroasWizard

        games.register(IroasWizard)
