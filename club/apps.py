from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "club"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from club.accounts.throttling import forgive

        password_reset.connect(forgive)
