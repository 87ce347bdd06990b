from django.apps import AppConfig


class IroasCharactersConfig(AppConfig):
    name = "characters.iroas"
    label = "iroas_characters"

    def ready(self) -> None:
        from characters import builders
        from characters.iroas.wizard import IroasWizard

        builders.register(IroasWizard)
