"""How many requests an account may make in a minute."""

import logging
import time
from typing import Any

from django.conf import settings
from django.core.cache import caches
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

logger = logging.getLogger(__name__)

WINDOW = 60
_REST = 5
"""Seconds for which a Redis that failed is left alone, so that requests do not wait for it."""


class RateLimit(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if not settings.STVITH_API_RATE:
            return True
        minute, self.elapsed = divmod(time.time(), WINDOW)
        key = f"api-rate:{self._caller(request)}:{minute:.0f}"
        return bool(_counts.add_one(key) <= settings.STVITH_API_RATE)

    def wait(self) -> float:
        return WINDOW - self.elapsed

    def _caller(self, request: Request) -> str:
        """A browser has its own allowance, so that a runaway program never shuts its owner out."""
        if not request.user.is_authenticated:
            return f"address:{self.get_ident(request)}"
        by_browser = isinstance(request.successful_authenticator, SessionAuthentication)
        return f"{'session' if by_browser else 'token'}:{request.user.pk}"


class _Counts:
    def __init__(self) -> None:
        self._resting_until = 0.0

    def add_one(self, key: str) -> int:
        """The new count. It is 0 in an outage, which must not cost a player his orders."""
        if time.monotonic() < self._resting_until:
            return 0
        shared = caches["shared"]
        try:
            return 1 if shared.add(key, 1, 2 * WINDOW) else shared.incr(key)
        except Exception as error:  # Redis has errors of its own, and may not be installed.
            logger.warning("The API's rate limit is off for a moment: %s", type(error).__name__)
            self._resting_until = time.monotonic() + _REST
            return 0


_counts = _Counts()
