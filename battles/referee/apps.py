from django.apps import AppConfig


class RefereeConfig(AppConfig):
    name = "battles.referee"
    label = "referee"
