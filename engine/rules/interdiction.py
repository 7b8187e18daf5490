"""Hexes under fire for the rest of the turn (AR-3, AT-3)."""

from engine.model.base import Side
from engine.model.hexes import Hex
from engine.rules.table import Table


def interdict(table: Table, side: Side, hex: Hex) -> None:
    """It hinders both sides, but the enemy learns of it only when it hinders him (IN-3)."""
    table.change(interdicted=tuple(sorted({*table.state.interdicted, hex})))
    learn(table, side, hex)
    target = table.enemy_at(side, hex)
    if target is not None and target.kind == "artillery":
        learn(table, target.side, hex)
        table.mark(target, attacked=True)
        table.tell_of(target, "interdicted", "AT-1", f"is under fire in {table.board.named(hex)}.")


def learn(table: Table, side: Side, hex: Hex) -> bool:
    """True if it is news to the side."""
    known = table.intel[side].interdicted
    table.remember(side, interdicted=tuple(sorted({*known, hex})))
    return hex not in known
