"""The map with both sides' counters on it."""

from functools import lru_cache
from io import BytesIO

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

import engine
from campaign.admin.pages import show
from campaign.models import Campaign
from campaign.models.library import unpack
from engine.model.base import Side
from engine.model.state import State
from maps.situation import true_map


@require_safe
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return show(request, campaign, "gm/map.html", tab="map", step=campaign.current_step())


@require_safe
def image(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    packed_state = bytes(campaign.current_step().snapshot.packed_state)
    # Seats were made in the scenario's order of sides, so its first side is drawn as friendly.
    sides = tuple(dict.fromkeys(Side(seat.side) for seat in campaign.seats.order_by("pk")))
    return HttpResponse(_drawn(packed_state, sides), content_type="image/webp")


@lru_cache(maxsize=4)
def _drawn(packed_state: bytes, sides: tuple[Side, ...]) -> bytes:
    state = unpack(packed_state, State)
    views = [engine.observe(state, side) for side in sides]
    file = BytesIO()
    true_map(views, bridges=state.bridges).save(file, "WEBP", quality=85, method=2)
    return file.getvalue()
