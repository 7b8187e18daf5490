"""What a visitor is told while the database is away."""

import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from stvith import api_errors

_RETRY_SECONDS = 5
_ADVICE = (
    "The site cannot reach its database. What you sent was saved whole or not at all. "
    "Wait a moment, then check it or send it again."
)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which unlike a middleware also sees what other middleware raises."""
    if not isinstance(sys.exception(), InterfaceError | OperationalError):
        return api_errors.server_error(request)
    if request.path.startswith("/api/") or request.content_type == "application/json":
        response: HttpResponse = JsonResponse({"code": "unavailable", "detail": _ADVICE})
    else:
        # With no request in its context, the page asks the database nothing.
        response = HttpResponse(render_to_string("503.html", {"advice": _ADVICE}))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = _RETRY_SECONDS
    return response
