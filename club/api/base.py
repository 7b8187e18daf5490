"""The club's endpoints have the same base as all others."""

from orders.api.base import Endpoint

__all__ = ["Endpoint"]
