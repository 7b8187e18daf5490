from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import panel, services
        from campaign.registry import ResultSource, register_results

        register_results(
            ResultSource(results=services.results, awaited=services.awaited, panel=panel.render)
        )
