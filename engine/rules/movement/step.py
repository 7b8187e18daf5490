"""The movement step: who marches, and what those who stand still get done."""

from collections.abc import Sequence

from engine.model.base import UnitId
from engine.model.orders import BreakOff, Move, Order, Replace, Reserve
from engine.rules import engineers
from engine.rules.movement import replacements, restrictions
from engine.rules.movement.pulses import Marcher, march
from engine.rules.organization import independents
from engine.rules.table import Table
from engine.rules.zones import in_enemy_zoc, next_to_enemy


def begin(table: Table) -> None:
    """Withdrawn units get their ZOC back (ZC-3)."""
    for unit in table.each():
        if unit.withdrawn:
            table.mark(unit, withdrawn=False)
    restrictions.ask_for_leave(table)


def run(table: Table, orders: Sequence[Order]) -> None:
    resting = [order.unit for order in orders if isinstance(order, Replace)]
    work = [order for order in orders if isinstance(order, engineers.Work)]
    supplied = replacements.with_a_line(table, table.present(resting))
    met_zoc: set[UnitId] = set()
    met_enemy: set[UnitId] = set()

    def keep_watch() -> None:
        for unit in table.present(resting):
            if in_enemy_zoc(table, unit.side, unit.hex):
                met_zoc.add(unit.id)
        for unit in table.present(order.unit for order in work):
            if next_to_enemy(table, unit.side, unit.hex):
                met_enemy.add(unit.id)

    for unit in table.each():
        if unit.unfinished_route:
            table.mark(unit, unfinished_route=())
    march(table, _marchers(table, orders), keep_watch)
    engineers.work(table, work, met_enemy)
    replacements.take(table, resting, supplied, met_zoc)
    _form_reserves(table, [order.unit for order in orders if isinstance(order, Reserve)])


def _marchers(table: Table, orders: Sequence[Order]) -> list[Marcher]:
    marchers, remainders = [], {}
    for order in orders:
        if isinstance(order, BreakOff):
            parent = table.units[order.unit]
            remainders[parent.id], part = independents.parted(table.state, parent, order.platoons)
            marchers.append(Marcher(part, order.route, parent=parent.id))
    return marchers + [
        Marcher(remainders.get(order.unit) or table.units[order.unit], order.route)
        for order in orders
        if isinstance(order, Move)
    ]


def _form_reserves(table: Table, ordered: Sequence[UnitId]) -> None:
    """RS-1."""
    for unit in table.present(ordered):
        if unit.withdrawn or in_enemy_zoc(table, unit.side, unit.hex):
            table.tell_of(unit, "no-reserve", "RS-1", "is not in reserve: the enemy came up to it.")
        else:
            table.tell_of(table.mark(unit, reserve=True), "reserve", "RS-1", "is in reserve.")
