from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from engine import ScenarioError
from gm_api.base import GmEndpoint
from orders.api.base import reply
from orders.api.shapes import Problem
from workshop import balance, drafts
from workshop.models import Draft


class DraftEndpoint(GmEndpoint):
    """Its methods have the `draft`. To any but its author, that does not exist."""

    draft: Draft

    def initial(self, request: Request, *args: Any, **address: Any) -> None:
        super().initial(request, *args, **address)
        self.draft = get_object_or_404(drafts.drafts_of(request.user), pk=address["draft_id"])

    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case drafts.StaleError():
                problem = Problem("stale", "The draft has changed since that revision.")
                return reply(problem, status.HTTP_409_CONFLICT)
            case ScenarioError() | balance.TooLargeError():
                return reply(Problem("refused", str(exc)), status.HTTP_422_UNPROCESSABLE_ENTITY)
        return super().handle_exception(exc)
