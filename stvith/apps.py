from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "stvith"

    def ready(self) -> None:
        import_module("stvith.celery")
