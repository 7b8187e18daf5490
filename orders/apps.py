from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "orders"

    def ready(self) -> None:
        from campaign.registry import OrderSource, register_orders
        from orders import selectors

        register_orders(OrderSource(sealed=selectors.sealed, progress=selectors.progress))
