from orders.models.orders import Done, GivenOrder
from orders.models.plans import Mark

__all__ = ["Done", "GivenOrder", "Mark"]
