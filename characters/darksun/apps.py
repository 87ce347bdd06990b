from django.apps import AppConfig


class DarkSunCharactersConfig(AppConfig):
    name = "characters.darksun"
    label = "darksun_characters"

    def ready(self) -> None:
        from characters import games
        from characters.darksun.display.rows import SPOKEN
        from characters.darksun.wizard import DarkSunWizard
        from characters.display import symbols

        games.register(DarkSunWizard)
        symbols.TOKENS |= {token: (DarkSunWizard.game, name) for token, name in SPOKEN.items()}
