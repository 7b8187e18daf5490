from django.apps import AppConfig


class ArchivesConfig(AppConfig):
    name = "archives"

    def ready(self) -> None:
        from django.db.models.signals import post_delete

        from archives import people
        from archives.models import Placeholder

        post_delete.connect(people.discard, Placeholder)
