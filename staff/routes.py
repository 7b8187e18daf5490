"""Where a unit can go, and by which way, as far as its side knows. The engine judges each step."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Literal

import networkx as nx
from msgspec.structs import replace

import engine
from engine.dice import Dice
from engine.model.base import PlatoonId, UnitId, Value
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.offers import Refused
from engine.model.orders import MAX_ROUTE, Abandon, BreakOff, Exploit, Move, Order, Pursue, Withdraw
from engine.model.view import View
from engine.orders.desk import Desk
from engine.orders.missions import stripped_to_withdraw, withdrawal_points
from engine.orders.movement import BreakOffKind
from engine.orders.organization import AbandonKind, split
from engine.rules import pursuit, reserves
from engine.rules.retreats import Ways
from engine.rules.table import Table
from engine.rules.zones import in_enemy_zoc

RouteKind = Literal["move", "break-off", "withdraw", "commit", "pursue", "exploit"]

_Weight = Callable[[Hex, Hex, object], int | None]
_LAST_RESORT = 1_000
"""What a step that is known to fail adds to a way's cost, so that any other way is preferred."""


class Reached(Value):
    cost: int
    """With what was spent before the way began."""
    way: tuple[Hex, ...]
    halts: bool
    """Known enemy ZOC ends the move there (MV-7)."""


class Wayfinder:
    """For one unit and one kind of order. Raises Refused if the side has no such unit."""

    def __init__(
        self,
        view: View,
        unit: UnitId,
        kind: RouteKind = "move",
        orders: Sequence[Order] = (),
        platoons: Sequence[PlatoonId] = (),
    ) -> None:
        """`orders` are the side's standing ones, and `platoons` those that break off."""
        self.view, self.kind = view, kind
        self._desk = Desk(view)
        self.unit = self._mover(unit, orders, platoons)
        self.table = Table(engine.assume(view), Dice(""))
        self.marches = kind not in ("withdraw", "commit")
        """It goes pulse by pulse, where a friend is in the way and enemy ZOC stops it."""
        self.points = self._points()
        self._routes = {
            order.unit: order.route
            for order in orders
            if isinstance(order, Move | Withdraw | Pursue | Exploit) and order.route
        }
        self.parked = {
            friend.hex: friend
            for friend in view.units.values()
            if self.marches and friend.id != unit and friend.id not in self._routes
        }
        """The friends that have no order to move."""

    def cost(self, a: Hex, b: Hex) -> int | None:
        """None if an order may not lead from `a` straight into `b` (MV-1, MV-2, MV-12)."""
        return self._desk.step_cost(self.unit, a, b)

    def is_closed(self, a: Hex, b: Hex) -> bool:
        """It may be ordered, but the enemy is known to bar the way."""
        table, battles = self.table, self.table.state.battles
        if self.kind == "withdraw":
            return not Ways(table, self.unit).is_open(a, b)
        if self.kind == "commit":
            passable = (reserves.is_open(table, self.unit, each, b) for each in battles.values())
            return b not in battles and not any(passable)
        return table.enemy_at(self.unit.side, b) is not None

    def halts_in(self, hex: Hex) -> bool:
        if self.kind == "commit":
            return hex in self.view.battles
        return self.marches and in_enemy_zoc(self.table, self.unit.side, hex)

    def reach(self, route: Sequence[Hex] = ()) -> dict[Hex, Reached]:
        """Where it can get to in this step, going on from a sound `route`.

        Each way is the cheapest of those that pass no parked friend, or else the cheapest of all.
        """
        start = route[-1] if route else self.unit.hex
        spent = sum(self.cost(a, b) or 0 for a, b in pairwise((self.unit.hex, *route)))
        if route and self.halts_in(start):
            return {}
        found: dict[Hex, tuple[int, list[Hex]]] = {}
        for avoided in ((), self.parked):
            costs, ways = nx.single_source_dijkstra(
                self.view.board.graph,
                start,
                cutoff=self.points - spent,
                weight=self._weight(avoided),
            )
            assert isinstance(costs, dict) and isinstance(ways, dict)
            found |= {hex: (spent + int(cost), ways[hex][1:]) for hex, cost in costs.items()}
        if not route and self.kind != "pursue":
            # MV-4, WD-1: one hex is always allowed.
            for hex in self.view.board.neighbors[start]:
                if hex not in found and (cost := self.cost(start, hex)):
                    found |= {} if self.is_closed(start, hex) else {hex: (cost, [hex])}
        return {
            hex: Reached(cost, tuple(way), self.halts_in(hex))
            for hex, (cost, way) in sorted(found.items())
            if hex not in (self.unit.hex, *route)
        }

    def through(self, stops: Sequence[Hex]) -> tuple[Hex, ...]:
        """A route by way of each stop, with the gaps filled. Raises Refused if one has no way."""
        route: tuple[Hex, ...] = ()
        for stop in stops:
            here = route[-1] if route else self.unit.hex
            if stop == here:
                continue
            if self.cost(here, stop):
                route += (stop,)
            elif near := self.reach(route).get(stop):
                route += near.way
            else:
                route += self._long_way(here, stop)
            if len(route) > MAX_ROUTE:
                raise Refused("MV-1", f"A route has at most {MAX_ROUTE} hexes.", stop)
        return route

    def behind(self, leader: UnitId) -> tuple[Hex, ...]:
        """Into the leader's column, and along it to the last hex that no friend is bound for."""
        ahead = self._desk.unit(leader)
        if leader not in self._routes or leader == self.unit.id:
            raise Refused("MV-6", f"{ahead.name} has no route for {self.unit.name} to follow.")
        trail = [ahead.hex, *self._routes[leader]]
        way = [self.unit.hex, *self.through(trail[:1])]
        # It joins the column at the first hex that the leader will also pass.
        meeting = next(index for index, hex in enumerate(way) if hex in trail)
        route = way[1 : meeting + 1] + trail[trail.index(way[meeting]) + 1 :]
        taken = {other[-1] for id, other in self._routes.items() if id != self.unit.id}
        while route and route[-1] in taken:
            route.pop()
        return self.through(route)

    def _long_way(self, start: Hex, end: Hex) -> tuple[Hex, ...]:
        try:
            return tuple(nx.dijkstra_path(self.view.board.graph, start, end, self._weight(()))[1:])
        except nx.NetworkXNoPath:
            pass
        # Let the engine name what is in the way of the straightest line.
        line = nx.shortest_path(self.view.board.graph, start, end)
        self._desk.check_route(replace(self.unit, hex=start), line[1:])
        raise AssertionError("a line that the engine accepts is a way")

    def _weight(self, avoided: Collection[Hex]) -> _Weight:
        halts_in = cache(self.halts_in)

        def weight(a: Hex, b: Hex, _: object) -> int | None:
            cost = None if b in avoided else self.cost(a, b)
            if cost is None:
                return None
            # A halt loses the rest of the turn, which is at most all of its points.
            halted = a != self.unit.hex and halts_in(a)
            return cost + halted * self.points + self.is_closed(a, b) * _LAST_RESORT

        return weight

    def _mover(self, id: UnitId, orders: Sequence[Order], platoons: Sequence[PlatoonId]) -> Unit:
        """The unit as it will set out, without what it leaves behind (UN-5, MV-9, WD-2)."""
        desk = self._desk
        for order in sorted(orders, key=lambda order: isinstance(order, BreakOff)):
            with suppress(Refused):
                if isinstance(order, Abandon):
                    AbandonKind().accept(desk, order)
                elif isinstance(order, BreakOff):
                    BreakOffKind().accept(desk, order)
        unit = desk.unit(id)
        if self.kind == "break-off":
            return split(desk, unit, platoons, "MV-9")[1] if platoons else unit
        if self.kind == "withdraw":
            return stripped_to_withdraw(desk, unit)
        return desk.remainders.get(id, unit)

    def _points(self) -> int:
        if self.kind == "withdraw":
            return withdrawal_points(self.unit, self.view.rules)
        if self.kind == "pursue":
            return pursuit.unused_points(self.unit)
        return self.unit.profile.allowance
