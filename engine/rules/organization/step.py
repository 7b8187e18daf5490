"""The organization step's orders, and the mergers that need none (OR-2 to OR-6, UN-5)."""

from collections import Counter
from collections.abc import Sequence

from engine.model.forces import Unit
from engine.model.hexes import position
from engine.model.offers import Refused
from engine.model.orders import Abandon, Detach, Disband, Lend, Order
from engine.rules import units
from engine.rules.organization import independents, transfers
from engine.rules.table import Table
from engine.rules.wording import tallied
from engine.rules.zones import in_enemy_zoc


def abandon(table: Table, orders: Sequence[Order]) -> None:
    """UN-5. It comes first in any step."""
    for order in orders:
        if isinstance(order, Abandon):
            unit = table.units[order.unit]
            lost = table.reduce(units.without(table, unit, order.elements))
            table.tell_of(unit, "abandoned", "UN-5", f"abandoned {tallied(lost)}.")


def run(table: Table, orders: Sequence[Order]) -> None:
    for order in orders:
        if isinstance(order, Lend):
            _lend(table, order)
    orders = _with_room_to_detach(table, orders)
    parts = [
        (independents.parted(table.state, table.units[order.unit], order.platoons)[1], order)
        for order in orders
        if isinstance(order, Detach)
    ]
    _hand_over(table, transfers.handovers(table.units, orders))
    for part, order in parts:
        independents.set_up(table, part, order.hex, "OR-6")
    for unit in table.each():
        if unit.id in table.units:
            _merge_if_too_small(table, table.units[unit.id])


def _lend(table: Table, order: Lend) -> None:
    """AT-1."""
    unit = table.mark(table.units[order.unit], lent_to=order.command)
    taker = table.state.commands[order.command].name if order.command else "the corps commander"
    table.tell_of(unit, "lent", "AT-1", f"now takes its orders from {taker}.")


def _with_room_to_detach(table: Table, orders: Sequence[Order]) -> list[Order]:
    """Platoons stay attached if both sides detach into one hex, or an unseen enemy bars it."""
    wanted = Counter(order.hex for order in orders if isinstance(order, Detach))
    kept = []
    for order in orders:
        if isinstance(order, Detach):
            unit, hex = table.units[order.unit], order.hex
            if wanted[hex] > 1 or hex in table.at or in_enemy_zoc(table, unit.side, hex):
                text = f"detached nothing: the enemy contests {table.board.named(hex)}."
                table.tell_of(unit, "not-detached", "OR-6", text)
                continue
        kept.append(order)
    return kept


def _hand_over(table: Table, moves: Sequence[transfers.Handover]) -> None:
    for platoon, giver, taker, _ in moves:
        if taker is not None:
            rule = "OR-3" if platoon.core else "OR-5"
            table.tell_of(taker, "transferred", rule, f"took {platoon.name} from {giver.name}.")
    for _id, unit in sorted(transfers.reorganized(table, moves).items()):
        if unit.platoons:
            table.put(unit)
        else:
            table.tell_of(unit, "disbanded", "OR-4", "was disbanded.")
            table.remove(unit)


def _merge_if_too_small(table: Table, unit: Unit) -> None:
    """OR-4."""
    least = table.rules.organization.min_squads
    if not units.is_infantry_company(unit) or unit.profile.squads >= least:
        return
    neighbors = (table.at[hex] for hex in table.board.neighbors[unit.hex] if hex in table.at)
    companies = [u for u in neighbors if u.side == unit.side and units.is_infantry_company(u)]
    for company in sorted(companies, key=lambda u: (u.profile.squads, position(u.hex))):
        moves = transfers.handovers(table.units, [Disband(unit.id, company.id)])
        if moves and _is_legal(table, moves, company):
            table.tell_of(unit, "merged", "OR-4", f"had fewer than {least} squads, and must merge.")
            _hand_over(table, moves)
            return


def _is_legal(table: Table, moves: Sequence[transfers.Handover], taker: Unit) -> bool:
    try:
        for move in moves:
            transfers.check_handover(table.state, move.giver, move.platoon, taker)
    except Refused:
        return False
    return transfers.first_fault(table, moves) is None
