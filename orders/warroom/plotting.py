"""A route as the player is drawing it: found, timed and checked, but not yet given."""

from typing import Annotated

from msgspec import Meta

import engine
from campaign.access import Player
from engine.model.base import PlatoonId, UnitId, Value
from engine.model.hexes import Hex
from engine.model.offers import Refusal, Refused
from engine.model.orders import MAX_ROUTE, Order
from engine.rules.wording import counted
from orders import selectors
from orders.api.shapes import Objection
from orders.precedence import signed_by
from orders.reading import MAX_TYPED, MalformedError, read_order
from orders.warroom.typed import hexes_on
from staff.routes import Reached, RouteKind, Wayfinder
from staff.timetable import Halt, Leg, Timetable, timetable

Typed = Annotated[str, Meta(max_length=MAX_TYPED)]


class Wish(Value):
    unit: UnitId = UnitId("")
    kind: RouteKind = "move"
    route: Typed = ""
    platoons: Typed = ""
    """Those that break off, one to a line."""
    fill: bool = False
    """Join hexes that do not touch by the cheapest way."""
    follow: UnitId | None = None


class Plot(Value):
    legs: tuple[Leg, ...]
    marched: int
    summary: str
    halt: Halt | None
    refusal: Objection | None
    reach: dict[Hex, Reached]


def plot_for(player: Player, wish: Wish) -> Plot:
    """Raises MalformedError if there is no such unit, hex or way."""
    route = hexes_on(player.view.board, "route", wish.route, MAX_ROUTE)
    platoons = tuple(map(PlatoonId, wish.platoons.splitlines()))
    standing = selectors.standing(player)
    try:
        finder = Wayfinder(player.view, wish.unit, wish.kind, standing, platoons)
        if wish.follow:
            route = finder.behind(wish.follow)
        elif wish.fill:
            route = finder.through(route)
    except Refused as refused:
        raise MalformedError("route", str(refused)) from refused
    fields = {"kind": wish.kind, "unit": wish.unit, "route": route}
    parts = {"platoons": platoons} if wish.kind == "break-off" else {}
    order = read_order(player.view, fields | parts)
    route = getattr(order, "route", ())
    times = timetable(finder, route)
    refusal = _refusal(player, order, standing) if route else None
    return Plot(
        legs=times.legs,
        marched=times.marched,
        summary=_summary(finder, times),
        halt=times.halt,
        refusal=Objection.of(refusal) if refusal else None,
        reach=finder.reach(route) if times.marched == len(route) else {},
    )


def _refusal(player: Player, order: Order, standing: list[Order]) -> Refusal | None:
    signed = signed_by(player.view, player.seat, order)
    if isinstance(signed, Refusal):
        return signed
    together = [other for other in standing if other.slot != order.slot] + [signed]
    refusals = engine.validate(player.view, together).refusals
    return next((refusal for refusal in refusals if refusal.order.slot == order.slot), None)


def _summary(finder: Wayfinder, times: Timetable) -> str:
    made, left = times.legs[: times.marched], len(times.legs) - times.marched
    if not made:
        return f"Tap where it should go. It has {counted(finder.points, 'point')}."
    last, spent = made[-1], sum(leg.cost or 0 for leg in made)
    when = f" in pulse {last.pulse}" if last.pulse else ""
    cost = f"{spent} of {counted(finder.points, 'point')}"
    if spent > finder.points:
        cost = f"{spent} points: one hex is always allowed"
    rest = f" {counted(left, 'hex', 'hexes')} left for later." if left else ""
    return f"{finder.view.board.named(last.hex)}{when}, for {cost}.{rest}"
