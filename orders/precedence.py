"""Which of a side's orders count, when several seats have given them (TN-3)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import engine
from campaign.models import Seat
from engine.model.base import UnitId
from engine.model.offers import Refusal, Refused
from engine.model.orders import Order, UnitOrder
from engine.model.view import View

Status = Literal["stands", "pending", "overridden", "void"]


@dataclass(frozen=True)
class Entry:
    """An order as its side sees it."""

    order: Order
    seat: Seat
    text: str
    status: Status
    """`pending` counts only if its warning is mended before the close; `overridden` yields to
    another seat's order in its slot; `void` is no longer its author's to give."""
    warning: Refusal | None = None
    fallback: bool = False
    """It comes from a standing order, as nobody has given another."""

    @property
    def unit(self) -> UnitId | None:
        return self.order.unit if isinstance(self.order, UnitOrder) else None


def judge(view: View, given: Iterable[tuple[Seat, Order]]) -> list[Entry]:
    """The fate of each order if the step closed now. `given` runs from oldest to newest."""
    signed = [(seat, order, signed_by(view, seat, order)) for seat, order in given]
    leading = _leading((seat, o) for seat, _, o in signed if not isinstance(o, Refusal))
    checked = engine.validate(view, [order for _, order in leading.values()])
    warnings = {refusal.order.slot: refusal for refusal in checked.refusals}

    def entry(seat: Seat, order: Order, outcome: Order | Refusal) -> Entry:
        text = engine.describe(view, order)
        if isinstance(outcome, Refusal):
            return Entry(order, seat, text, "void", outcome)
        if leading[order.slot][0] != seat:
            return Entry(outcome, seat, text, "overridden")
        warning = warnings.get(order.slot)
        return Entry(outcome, seat, text, "pending" if warning else "stands", warning)

    return sorted((entry(*row) for row in signed), key=lambda e: (e.order.slot, e.seat.corps))


def with_fallbacks(
    view: View, given: Sequence[tuple[Seat, Order]], fallbacks: Sequence[tuple[Seat, Order]]
) -> list[Entry]:
    """As `judge`, with standing orders in the slots where no order that counts was given."""
    entries = judge(view, given)
    taken = {order.slot for order in counting(entries)}
    if not (used := [(seat, order) for seat, order in fallbacks if order.slot not in taken]):
        return entries
    return [
        entry
        if entry.order.slot in taken or (entry.seat, entry.order) not in used
        else replace(entry, text=f"{entry.text} (standing order)", fallback=True)
        for entry in judge(view, [*given, *used])
    ]


def counting(entries: Iterable[Entry]) -> list[Order]:
    """The orders that go to the engine, one to a slot."""
    return [entry.order for entry in entries if entry.status in ("stands", "pending")]


def signed_by(view: View, seat: Seat, order: Order) -> Order | Refusal:
    """Signed afresh, because the GM may have moved a command since the order was given."""
    try:
        return engine.sign(view, seat.authority, order)
    except Refused as refused:
        return Refusal(order, refused.rule, refused.reason, refused.hex)


def _leading(given: Iterable[tuple[Seat, Order]]) -> dict[str, tuple[Seat, Order]]:
    """In each slot, a player's order before the corps commander's, then the newest.

    The computer's orders yield to anybody's.
    """
    ranked = sorted(given, key=lambda pair: (not pair[0].by_computer, not pair[0].corps))
    return dict(sorted({order.slot: (seat, order) for seat, order in ranked}.items()))
