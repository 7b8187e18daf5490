"""What every endpoint shares: its limits, its ETag, and saying why a request failed."""

import hashlib
from typing import Any

from django.http import Http404, HttpResponseBase, HttpResponseNotModified
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.http import parse_etags, quote_etag
from rest_framework import status
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.access import STAND_IN_HEADER
from engine.codec import plain
from orders.api.problems import problem_of
from orders.api.reading import MAX_BODY, is_storable, read_body, read_query
from orders.api.schema import StructSchema
from orders.api.shapes import Problem

__all__ = ["MAX_BODY", "Endpoint", "read_body", "read_query", "reply"]


class _AnyType(BaseContentNegotiation):
    """A file is sent whatever the client says that it accepts, and all else as JSON."""

    def select_parser(self, request: Request, parsers: Any) -> Any:
        media_type = request.content_type.partition(";")[0].strip().lower()
        return next((parser for parser in parsers if parser.media_type == media_type), None)

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Endpoint(APIView):
    parser_classes = [JSONParser]
    content_negotiation_class = _AnyType
    schema = StructSchema()

    def initial(self, request: Request, *args: Any, **address: Any) -> None:
        super().initial(request, *args, **address)
        if not all(map(is_storable, address.values())):
            raise Http404

    def handle_exception(self, exc: Exception) -> Response:
        if found := problem_of(exc):
            return reply(*found)
        response = super().handle_exception(exc)
        detail = response.data["detail"]
        response.data = plain(Problem(detail.code, str(detail)))
        return response

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        is_public = self.schema is not None
        is_read = request.method in ("GET", "HEAD") and response.status_code == status.HTTP_200_OK
        return _tagged(request, response) if is_public and is_read else response


def reply(value: object, code: int = status.HTTP_200_OK) -> Response:
    return Response(plain(value), code)


def _tagged(request: Request, response: Any) -> HttpResponseBase:
    """The tag is a hash of the answer itself, so it changes for nothing that is hidden."""
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ("Authorization", "Cookie", STAND_IN_HEADER))
    if not response.has_header("ETag"):
        if response.streaming:
            return response  # type: ignore[no-any-return]
        content = response.render().content if isinstance(response, Response) else response.content
        digest = hashlib.sha256(response.get("Link", "").encode() + content)
        response["ETag"] = quote_etag(digest.hexdigest())
    # Compression makes a tag weak on its way out.
    known = {
        tag.removeprefix("W/") for tag in parse_etags(request.headers.get("If-None-Match", ""))
    }
    if known.isdisjoint({"*", response["ETag"]}):
        return response  # type: ignore[no-any-return]
    kept = ("Allow", "Cache-Control", "ETag", "Link", "Vary")
    return HttpResponseNotModified(headers={k: response[k] for k in kept if k in response})
