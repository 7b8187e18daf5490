"""What every endpoint shares: reading JSON within limits, and saying why a request failed."""

from typing import Any, TypeVar

import msgspec
from rest_framework import status
from rest_framework.exceptions import UnsupportedMediaType
from rest_framework.parsers import JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.turns import LateError
from engine.codec import plain
from orders.api.schema import StructSchema
from orders.api.shapes import Objection, Problem, RefusedOrder
from orders.reading import MalformedError
from orders.services import RefusedError

T = TypeVar("T")

MAX_BODY = 1_000_000


class Endpoint(APIView):
    parser_classes = [JSONParser]
    schema = StructSchema()

    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case MalformedError():
                return reply(Problem("malformed", str(exc), exc.field), status.HTTP_400_BAD_REQUEST)
            case RefusedError():
                return reply(_refused(exc), status.HTTP_422_UNPROCESSABLE_ENTITY)
            case LateError():
                return reply(Problem("late", str(exc)), status.HTTP_409_CONFLICT)
        response = super().handle_exception(exc)
        detail = response.data["detail"]
        response.data = plain(Problem(detail.code, str(detail)))
        return response


def reply(value: object, code: int = status.HTTP_200_OK) -> Response:
    return Response(plain(value), code)


def read_body(request: Request, shape: type[T]) -> T:
    """Raises MalformedError, which names the field."""
    if request.content_type.partition(";")[0].strip().lower() != JSONParser.media_type:
        raise UnsupportedMediaType(request.content_type, "Send the body as application/json.")
    body = request.stream.read(MAX_BODY + 1) if request.stream else b""
    if len(body) > MAX_BODY:
        raise MalformedError("body", f"Send {MAX_BODY:,} bytes at most.")
    try:
        return msgspec.json.decode(body.decode("utf-8-sig"), type=shape)
    except msgspec.ValidationError as error:
        found = MalformedError.of(error)
        raise (found if found.field else found.inside("body")) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise MalformedError("body", f"This is not JSON that can be read: {error}.") from error


def read_query(request: Request, shape: type[T]) -> T:
    """Raises MalformedError, which names the parameter."""
    query: dict[str, Any] = request.query_params.dict()
    try:
        return msgspec.convert(query, shape, strict=False)
    except msgspec.ValidationError as error:
        raise MalformedError.of(error) from error


def _refused(error: RefusedError) -> Problem:
    refusals = tuple(
        RefusedOrder(**plain(Objection.of(refusal)), index=index, slot=refusal.order.slot)
        for index, refusal in error.refusals.items()
    )
    return Problem("refused", str(error), refusals=refusals)
