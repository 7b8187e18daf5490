from orders.api.base import Endpoint

__all__ = ["Endpoint"]
