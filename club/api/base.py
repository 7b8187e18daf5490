from rest_framework import status
from rest_framework.response import Response

from campaign.tenures import SeatingError
from engine.model.offers import Refused
from orders.api import base
from orders.api.shapes import Problem


class Endpoint(base.Endpoint):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, SeatingError | Refused):
            return base.reply(Problem("refused", str(exc)), status.HTTP_422_UNPROCESSABLE_ENTITY)
        return super().handle_exception(exc)
