from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from django.db.models.signals import post_delete

        from battles import services
        from battles.models import TurnFile
        from battles.pages import panel
        from battles.services import clock, files, revising, settling
        from campaign.registry import ResultSource, on_resumption, on_revision, register_results

        register_results(
            ResultSource(
                results=services.results,
                awaited=services.awaited,
                panel=panel.render,
                rolled=settling.rolled,
            )
        )
        on_revision(revising.revise)
        on_resumption(clock.give_back)
        post_delete.connect(files.discard, TurnFile)
