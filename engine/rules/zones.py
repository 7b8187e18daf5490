"""Zones of control (ZC)."""

from engine.model.base import Side
from engine.model.hexes import Hex
from engine.model.state import State
from engine.rules.table import Table


def zone_of(state: State, side: Side) -> set[Hex]:
    """The hexes that the side's units control, their own included (ZC-1, ZC-3)."""
    zone = set()
    for unit in state.units.values():
        if unit.side == side:
            zone.add(unit.hex)
            if unit.exerts_zoc:
                zone.update(state.board.neighbors[unit.hex])
    return zone


def in_enemy_zoc(table: Table, side: Side, hex: Hex) -> bool:
    """An enemy next to the hex controls it, whether or not a friend stands there (ZC-2)."""
    if not table.nearness.next_to_enemy(hex, side):
        return False
    at = table.at
    for near in table.board.neighbors[hex]:
        if near in at and (unit := at[near]).side != side and unit.exerts_zoc:
            return True
    return False


def next_to_enemy(table: Table, side: Side, hex: Hex) -> bool:
    return table.nearness.next_to_enemy(hex, side)
