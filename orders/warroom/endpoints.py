"""What the war room's scripts ask for. These serve the page, and are no part of the public API."""

import msgspec
from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from rest_framework import status
from rest_framework.request import Request

from campaign.access import player_for
from engine.model.base import Value
from engine.model.hexes import Hex
from orders import selectors
from orders.api.base import Endpoint, read_body, read_query
from orders.api.shapes import StepNumber
from orders.warroom import plans, situation
from orders.warroom.picture import supply_picture
from orders.warroom.plotting import Wish, plot_for
from orders.warroom.replay import watcher_for
from staff.preview import Rehearsal


class Reel(Value):
    step: StepNumber = 1
    eyes: str = ""


class Target(Value):
    hex: Hex = Hex("")


def _json(value: object, code: int = status.HTTP_200_OK) -> HttpResponse:
    """Encoded in one pass, since a whole side's offers run to some hundred kilobytes."""
    return HttpResponse(msgspec.json.encode(value), "application/json", code)


@method_decorator(never_cache, name="dispatch")
class Private(Endpoint):
    schema = None  # type: ignore[assignment]  # DRF's way to leave a view out of the schema


class Situation(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        return _json(situation.situation_of(player_for(request, campaign_id)))


class Desk(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        return _json(situation.desk_of(player_for(request, campaign_id)))


class Status(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        return _json({"revision": situation.revision_of(player_for(request, campaign_id))})


class Route(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        player = player_for(request, campaign_id)
        return _json(plot_for(player, read_query(request, Wish)))


class Preview(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        player = player_for(request, campaign_id)
        rehearsal = Rehearsal(player.view, selectors.standing(player))
        preview = rehearsal.preview(player.seat.authority, odds=False)
        return _json(msgspec.structs.asdict(preview) | {"attacks": rehearsal.attacks})


class Odds(Private):
    """One attack at a time. The page asks again only when the preview gives it another hash."""

    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        player = player_for(request, campaign_id)
        hex = read_query(request, Target).hex
        rehearsal = Rehearsal(player.view, selectors.standing(player))
        return _json({"hash": rehearsal.attacks.get(hex), "warnings": rehearsal.long_odds(hex)})


class Supply(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        return _json(supply_picture(player_for(request, campaign_id).view))


class Marks(Private):
    def post(self, request: Request, campaign_id: int) -> HttpResponse:
        player = player_for(request, campaign_id)
        return _json(plans.draw(player, read_body(request, plans.Sketch)), status.HTTP_201_CREATED)


class Mark(Private):
    def delete(self, request: Request, campaign_id: int, number: int) -> HttpResponse:
        plans.erase(player_for(request, campaign_id).seat, number)
        return _json({"erased": number})


class Film(Private):
    def get(self, request: Request, campaign_id: int) -> HttpResponse:
        watcher = watcher_for(request, campaign_id)
        reel = read_query(request, Reel)
        return _json(watcher.film(reel.step, reel.eyes or next(iter(watcher.eyes))))
