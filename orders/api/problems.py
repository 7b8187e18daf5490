"""The services' errors, each as the API tells it."""

from rest_framework import status

from campaign.rulings import RollbackError
from campaign.tenures import SeatingError
from campaign.turns import LateError, UnsettledError
from documents import DocumentError
from engine.codec import plain
from engine.model.offers import Refused
from orders.api.shapes import Objection, Problem, RefusedOrder
from orders.reading import MalformedError
from orders.services import RefusedError


def problem_of(error: Exception) -> tuple[Problem, int] | None:
    """With its status. None for an error that is no fault of the request's."""
    match error:
        case MalformedError():
            return Problem("malformed", str(error), error.field), status.HTTP_400_BAD_REQUEST
        case DocumentError():
            return Problem("malformed", str(error), "body"), status.HTTP_400_BAD_REQUEST
        case LateError() | RollbackError():
            return Problem("late", str(error)), status.HTTP_409_CONFLICT
        case UnsettledError():
            return Problem("unsettled", str(error)), status.HTTP_409_CONFLICT
        case RefusedError():
            return _refused(error), status.HTTP_422_UNPROCESSABLE_ENTITY
        case Refused() | SeatingError():
            return Problem("refused", str(error)), status.HTTP_422_UNPROCESSABLE_ENTITY
    return None


def _refused(error: RefusedError) -> Problem:
    refusals = tuple(
        RefusedOrder(**plain(Objection.of(refusal)), index=index, slot=refusal.order.slot)
        for index, refusal in error.refusals.items()
    )
    return Problem("refused", str(error), refusals=refusals)
