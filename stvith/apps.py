from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps

from stvith.lean import import_rest_framework


class SiteConfig(AppConfig):
    name = "stvith"
    default = True

    def ready(self) -> None:
        import_module("stvith.celery")
        import_rest_framework()


class GmAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "stvith.admin_site.GmSite"
