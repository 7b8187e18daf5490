"""A line for each request. It names the route and never the path, which may hold a code."""

import logging
import time
import uuid
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from stvith.logs import context
from stvith.middleware import View

logger = logging.getLogger(__name__)

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


class LogRequests:
    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request_id, start = uuid.uuid4().hex[:16], time.monotonic()
        token = context.ids.set({"request_id": request_id})
        try:
            response = self.get_response(request)
            logger.info("Request", extra=_facts(request, response, start))
        finally:
            context.ids.reset(token)
        if settings.STVITH_JSON_LOGS:
            response["X-Request-ID"] = request_id
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, parts: dict[str, Any]
    ) -> None:
        route = request.resolver_match.route if request.resolver_match else ""
        context.current().update(route=f"/{route}", campaign_id=parts.get("campaign_id"))


def _facts(request: HttpRequest, response: HttpResponseBase, start: float) -> dict[str, object]:
    return {
        "method": request.method if request.method in _METHODS else None,
        "status": response.status_code,
        "ms": context.milliseconds_since(start),
    }
