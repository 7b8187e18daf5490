from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "orders"

    def ready(self) -> None:
        from campaign.registry import OrderSource, on_closing, on_opening, register_orders
        from orders import selectors
        from orders.standing import services as standing

        register_orders(OrderSource(sealed=selectors.sealed, progress=selectors.progress))
        on_opening(standing.apply_all)
        on_closing(standing.expire)
