"""An evening on a running site: a player and a GM use all that they can find, several at once."""

import html
import json
import re
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import product
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from django.urls import Resolver404, resolve, reverse

from bench import positions, site
from campaign import clock
from campaign.tiles import tile_template
from maps.geometry import has_tile
from stvith.stack.processes import wait_until

BROWSER_CONNECTIONS = 6
TILE_ZOOMS, TILE_DENSITY = range(3), 3
_LATE = 409
_CSRF = "b" * 32
_LINK = re.compile(r'\b(?:href|src|hx-get)="([^"#]+)')
_WAR_ROOM = ("war-room", "war-room-desk", "war-room-preview", "war-room-supply", "replay")
_EXPORTS = ("situation-png", "situation-pdf", "turn-gif", "strength-png", "strategic-png")


class Reply(NamedTuple):
    status: int
    page: str
    """Empty unless it is HTML."""


class Session:
    def __init__(self, url: str) -> None:
        self.requests = 0
        self._address, self._counting = urlsplit(url).netloc, threading.Lock()
        busiest = positions.busiest()
        self._position = busiest["movement"]
        self._player = self._position.side
        self._campaigns = {step: site.campaign_at(position) for step, position in busiest.items()}
        self._battle = min(busiest["battles"].state.battles)
        self._played = site.campaign_at(self._position, "auto")
        self._keys = {
            name: site.client_of(name).cookies["sessionid"].value for name in (self._player, "gm")
        }

    def read_the_map(self) -> None:
        """The war room in every kind of step, and the terrain on a phone's sharp screen."""
        board = self._position.state.board
        places = (at for at in product(TILE_ZOOMS, range(16), range(16)) if has_tile(board, *at))
        tiles = tile_template(board)
        self._get_all(tiles.format(z=z, x=x, y=y, density=TILE_DENSITY) for z, x, y in places)
        route = reverse("orders:war-room-route", args=[self._played.pk])
        unit = next(u for u in self._position.state.units.values() if u.side == self._player)
        self._get_all([f"{route}?{urlencode({'unit': unit.id})}"])
        self._get_all(
            reverse(f"orders:{name}", args=[campaign.pk])
            for campaign, name in product(self._campaigns.values(), _WAR_ROOM)
        )

    def play_a_turn(self) -> None:
        """Against the computer, so that the site's own worker plans and resolves each step."""
        campaign = self._played
        campaign.seats.exclude(side=self._player).update(computer=True, user=None)
        clock.set_pace(campaign, {}, close_early=True)

        def is_next_turn() -> bool:
            step = campaign.current_step()
            if step.is_open and not step.done.filter(seat__side=self._player):
                url = reverse("orders:api-done", args=[campaign.pk])
                reply = self._ask(self._player, url, "PUT", {"step": step.number, "done": True})
                if reply.status not in (200, _LATE) or step.failure:
                    raise RuntimeError(f"{url} answered {reply.status}. {step.failure}")
            return step.turn > self._position.state.turn

        wait_until(is_next_turn, "the next turn")

    def export(self) -> None:
        campaign = self._played
        self._get_all(reverse(f"orders:{name}", args=[campaign.pk]) for name in _EXPORTS)
        self._get_all([reverse("admin:campaign_campaign_map_image", args=[campaign.pk])], "gm")
        fighting = self._campaigns["battles"]
        battle = fighting.pk, fighting.current_step().number, self._battle
        self._get_all([reverse("battles:spreadsheet", args=battle)])

    def browse(self) -> None:
        """Every route that a link leads to, once, beginning with a campaign that has battles."""
        fighting = self._campaigns["battles"]
        for user, start in (
            (self._player, reverse("orders:war-room", args=[fighting.pk])),
            ("gm", reverse("admin:campaign_campaign_desk", args=[fighting.pk])),
        ):
            queue, seen = [start, reverse("home")], set()
            for url in queue:
                for link in _LINK.findall(self._ask(user, url).page):
                    target = urljoin(url, html.unescape(link))
                    if (route := _route_of(target)) and route not in seen:
                        seen.add(route)
                        queue.append(target)

    def _get_all(self, urls: Iterable[str], user: str = "") -> None:
        def get(url: str) -> None:
            if (status := self._ask(user or self._player, url).status) != 200:
                raise RuntimeError(f"{url} answered {status}")

        with ThreadPoolExecutor(BROWSER_CONNECTIONS) as pool:
            list(pool.map(get, urls))

    def _ask(self, user: str, url: str, method: str = "GET", body: object = None) -> Reply:
        headers = {
            "Cookie": f"sessionid={self._keys[user]}; csrftoken={_CSRF}",
            "X-CSRFToken": _CSRF,
            "Content-Type": "application/json",
        }
        connection = HTTPConnection(self._address)
        connection.request(method, url, json.dumps(body) if body else None, headers)
        with connection.getresponse() as response:
            content, is_page = response.read(), "html" in response.getheader("Content-Type", "")
        connection.close()
        with self._counting:
            self.requests += 1
        if response.status >= 500:
            raise RuntimeError(f"{url} answered {response.status}")
        return Reply(response.status, content.decode() if is_page else "")


def _route_of(url: str) -> str:
    """With its file's type, as one route may serve several. Empty for a link off the site."""
    parts = urlsplit(url)
    if parts.scheme or parts.netloc:
        return ""
    try:
        return resolve(parts.path).route + "".join(re.findall(r"\.\w+$", parts.path))
    except Resolver404:
        return ""
