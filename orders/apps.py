from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "orders"

    def ready(self) -> None:
        from campaign import registry
        from orders import drafts, selectors
        from orders.standing import services as standing

        registry.register_orders(registry.OrderSource(selectors.sealed, selectors.progress))
        registry.on_opening(drafts.bring_back)
        registry.on_opening(standing.apply_all)
        registry.on_closing(standing.expire)
        registry.on_revision(drafts.ask_again)
        registry.on_revision(standing.apply_all)
