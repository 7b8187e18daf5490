from django.apps import AppConfig


class ComputerConfig(AppConfig):
    name = "computer"

    def ready(self) -> None:
        from campaign import registry
        from computer import seats

        registry.on_opening(seats.queue)
        registry.on_revision(seats.reconsider)
        registry.on_closing(seats.give_last_orders)
