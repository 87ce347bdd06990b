from django.apps import AppConfig


class DarkSunCharactersConfig(AppConfig):
    name = "characters.darksun"
    label = "darksun_characters"

    def ready(self) -> None:
        from characters import builders
        from characters.darksun.wizard import DarkSunWizard

        builders.register(DarkSunWizard)
