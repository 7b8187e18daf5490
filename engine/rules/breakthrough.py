"""Who holds a captured hex, and the reserves that pour through (BK-1, BK-3)."""

from collections.abc import Sequence

from engine.model.orders import Exploit, Occupy, Order
from engine.rules import retreats
from engine.rules.movement.pulses import Marcher, march
from engine.rules.table import Table


def run(table: Table, orders: Sequence[Order]) -> None:
    for order in orders:
        if isinstance(order, Occupy):
            _relieve(table, order)
    retreats.retreat_again(table)
    march(table, (Marcher(table.units[o.unit], o.route) for o in orders if isinstance(o, Exploit)))


def _relieve(table: Table, order: Occupy) -> None:
    origins = next(capture.origins for capture in table.state.captures if capture.hex == order.hex)
    place, holder = table.board.named(order.hex), table.at.get(order.hex)
    if holder is not None:
        holder = table.move(holder, origins[holder.id])
        table.tell_of(holder, "relieved", "BK-1", f"hands over {place}, and goes back.")
    unit = table.move(table.units[order.unit], order.hex)
    table.tell_of(unit, "advanced", "BK-1", f"holds {place}.")
