from django.apps import AppConfig


class ForumsConfig(AppConfig):
    name = "forums"

    def ready(self) -> None:
        from campaign.registry import register_rules
        from forums.amendments import next_rules

        register_rules(next_rules)
