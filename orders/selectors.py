"""A side's orders in a step, and what each of its players may still order."""

from collections import Counter
from collections.abc import Sequence

import engine
from campaign.access import Player
from campaign.models import Step
from campaign.registry import Progress
from campaign.selectors import view_at
from engine.model.base import Side
from engine.model.offers import Offer
from engine.model.orders import Order
from engine.model.view import View
from orders.models import Done, GivenOrder
from orders.precedence import Entry, counting, judge


def entries(player: Player) -> list[Entry]:
    """His side's orders in his step, team-mates' included, by slot."""
    return _entries(player.step, player.view)


def standing(player: Player) -> list[Order]:
    """His side's orders that would go to the engine if the step closed now."""
    return counting(entries(player))


def offers(player: Player, standing: Sequence[Order]) -> tuple[Offer, ...]:
    """All that he may order, given his side's standing orders: nothing once the step closes."""
    if not player.step.is_open:
        return ()
    return engine.offers(player.view, player.seat.authority, standing)


def is_done(player: Player) -> bool:
    return Done.objects.filter(step=player.step, seat=player.seat).exists()


def sealed(step: Step) -> dict[Side, list[Order]]:
    """Both sides' orders, for the engine alone."""
    return {view.side: counting(_entries(step, view)) for view in _views(step)}


def progress(step: Step) -> dict[int, Progress]:
    """Every seat's, by its primary key, for the GM alone."""
    return {
        seat: progress
        for view in _views(step)
        for seat, progress in _progress(step, view, _entries(step, view)).items()
    }


def _progress(step: Step, view: View, entries: Sequence[Entry]) -> dict[int, Progress]:
    orders = counting(entries)
    counts = Counter(entry.seat.pk for entry in entries if entry.status != "void")
    done = set(step.done.values_list("seat_id", flat=True))
    return {
        seat.pk: Progress(
            orders=counts[seat.pk],
            expected=seat.pk not in done
            and any(not offer.routine for offer in engine.offers(view, seat.authority, orders)),
        )
        for seat in step.campaign.seats.filter(side=view.side)
    }


def _views(step: Step) -> list[View]:
    return [view_at(step, Side(side)) for side in sorted(step.campaign.sides)]


def _entries(step: Step, view: View) -> list[Entry]:
    rows = GivenOrder.objects.filter(step=step, seat__side=view.side).select_related("seat")
    return judge(view, ((row.seat, row.order) for row in rows.order_by("pk")))
