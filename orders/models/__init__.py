from orders.models.orders import Done, GivenOrder

__all__ = ["Done", "GivenOrder"]
