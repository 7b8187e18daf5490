"""A side's orders in a step, and what each of its players may still order."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import engine
from campaign.access import Player
from campaign.models import Seat, Step
from campaign.registry import Progress
from campaign.selectors import view_at
from engine.model.base import Side
from engine.model.forces import Unit
from engine.model.offers import Offer
from engine.model.orders import Order
from engine.model.view import View
from orders.models import Done, Fallback, GivenOrder, Routine
from orders.models.orders import orders_in
from orders.precedence import Authored, Entry, counting, prevailing, with_fallbacks


def entries(player: Player) -> list[Entry]:
    """His side's orders in his step, team-mates' included, by slot."""
    return _entries(player.step, player.view)


def standing(player: Player) -> list[Order]:
    """His side's orders that would go to the engine if the step closed now."""
    return prevailing(player.view, *_stored(player.step, player.side))


def offers(player: Player, standing: Sequence[Order]) -> tuple[Offer, ...]:
    """All that he may order, given his side's standing orders: nothing once the step closes."""
    if not player.step.is_open:
        return ()
    return engine.offers(player.view, player.seat.authority, standing)


def is_own(seat: Seat, unit: Unit) -> bool:
    """It is his to order, and not only to stand in for (PL-1)."""
    return seat.corps if unit.owner is None else unit.owner in seat.commands


def is_done(player: Player) -> bool:
    return Done.objects.filter(step=player.step, seat=player.seat).exists()


def sealed(step: Step) -> dict[Side, list[Order]]:
    """Both sides' orders, for the engine alone."""
    return {view.side: prevailing(view, *_stored(step, view.side)) for view in _views(step)}


def progress(step: Step) -> dict[int, Progress]:
    """Every seat's, by its primary key, for the GM alone."""
    seats = list(step.campaign.seats.all())
    found: dict[int, Progress] = {}
    for view in _views(step):
        found |= _progress(step, view, [seat for seat in seats if seat.side == view.side])
    return found


def progress_of(player: Player) -> Progress:
    return _progress(player.step, player.view, [player.seat])[player.seat.pk]


def _progress(step: Step, view: View, seats: Sequence[Seat]) -> dict[int, Progress]:
    given = _entries(step, view)
    counts = Counter(e.seat for e in given if e.status != "void" and not e.fallback)
    done = set(Done.objects.filter(step=step).values_list("seat_id", flat=True))
    excused = dict(Routine.objects.filter(seat__in=seats).values_list("seat_id", "excused"))
    orders = counting(given)

    def progress(seat: Seat) -> Progress:
        away = step.kind in excused.get(seat.pk, ())
        offered = partial(engine.each_offer, view, seat.authority, orders)
        reorganizes = not away and step.kind == "organization"
        return Progress(
            orders=counts[seat],
            expected=not away and any(offered(routine=False)),
            done=seat.pk in done,
            optional=reorganizes and any(offer.kind != "abandon" for offer in offered()),
        )

    return {seat.pk: progress(seat) for seat in seats}


def _views(step: Step) -> list[View]:
    return [view_at(step, Side(side)) for side in sorted(step.campaign.sides)]


def _entries(step: Step, view: View) -> list[Entry]:
    return with_fallbacks(view, *_stored(step, view.side))


def _stored(step: Step, side: Side) -> tuple[Authored, Authored]:
    """The orders that were given, and what the standing orders come to."""
    seats = step.campaign.seats.filter(side=side).in_bulk()
    given, fallbacks = (
        [(seats[seat], order) for seat, order in orders_in(rows.filter(seat__in=seats))]
        for rows in (GivenOrder.objects.filter(step=step), Fallback.objects.filter(step=step))
    )
    return given, fallbacks
