from django.apps import AppConfig


class DarkSunCharactersConfig(AppConfig):
    name = "characters.darksun"
    label = "darksun_characters"

    def ready(self) -> None:
        from characters import builders, symbols
        from characters.darksun.rows import SPOKEN
        from characters.darksun.wizard import DarkSunWizard

        builders.register(DarkSunWizard)
        symbols.TOKENS |= {token: (DarkSunWizard.game, name) for token, name in SPOKEN.items()}
