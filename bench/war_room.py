"""The war room's page and its data, for a player who commands a whole side and has ordered it."""

import statistics
from functools import partial

from django.test import Client
from django.urls import reverse

from bench import site
from bench.rows import Row, seconds
from campaign.selectors import view_at
from engine.model.base import Side

GOAL_SECONDS = 0.1
RUNS = 60
REQUESTS = {
    "page": "war-room",
    "orders": "war-room-desk",
    "preview": "war-room-preview",
    "route": "war-room-route",
    "supply": "war-room-supply",
}


def measure() -> Row:
    campaign = site.ordered_campaign()
    step = campaign.current_step()
    sides = {seat: view_at(step, Side(seat.side)) for seat in campaign.seats.all()}
    seat = max(sides, key=lambda seat: len(sides[seat].units))
    view = sides[seat]
    fastest = max(view.units.values(), key=lambda unit: unit.profile.allowance)
    far = {"unit": fastest.id, "route": view.objectives[0].hex, "fill": "true"}
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    assert seat.user
    client.force_login(seat.user)
    taken = {
        name: _percentile_95(
            client, reverse(f"orders:{route}", args=[campaign.pk]), far if name == "route" else {}
        )
        for name, route in REQUESTS.items()
    }
    slowest = max(taken.values())
    return Row(
        f"War room page and its data, {len(view.units)} units, 95th percentile",
        ", ".join(f"{name} {figure * 1e3:.0f}" for name, figure in taken.items()) + " ms",
        "",
        f"{slowest * 1e3:.0f} ms",
        f"{GOAL_SECONDS * 1e3:.0f} ms",
        slowest <= GOAL_SECONDS,
    )


def _percentile_95(client: Client, url: str, query: dict[str, str]) -> float:
    request = partial(client.get, url, query)
    if (status := request().status_code) != 200:
        raise RuntimeError(f"{url} answered {status}")
    return statistics.quantiles((seconds(request) for _ in range(RUNS)), n=20)[-1]
