from django.apps import AppConfig


class PartiesConfig(AppConfig):
    name = "characters.parties"
    label = "parties"
