from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "club"

    def ready(self) -> None:
        from allauth.account.signals import password_reset

        from campaign.registry import on_opening, on_revision
        from club import casualties, dispatches
        from club.accounts.throttling import forgive

        password_reset.connect(forgive)
        # First, so that a fallen player is not sent his side's report.
        on_opening(casualties.count_the_fallen)
        on_opening(dispatches.announce)
        on_revision(casualties.raise_the_fallen)
