"""Attackers that follow up a withdrawal (WD-5)."""

from collections import defaultdict
from collections.abc import Sequence

from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.orders import Order, Pursue
from engine.rules import missions
from engine.rules.movement.pulses import Marcher, march, precedence
from engine.rules.table import Table
from engine.rules.terrain import Going


def unused_points(unit: Unit) -> int:
    return max(0, unit.profile.allowance - unit.spent)


def run(table: Table, orders: Sequence[Order]) -> None:
    pursuits = {order.unit: order for order in orders if isinstance(order, Pursue)}
    pursuers = table.present(pursuits)
    march(table, (Marcher(u, pursuits[u.id].route, unused_points(u)) for u in pursuers))
    assaults: dict[Hex, list[Unit]] = defaultdict(list)
    attacking = set()
    in_turn = sorted(table.present(pursuits), key=lambda unit: precedence(table, unit, "WD-5"))
    for unit in reversed(in_turn):
        hex = pursuits[unit.id].hex
        if hex is None or unit.hex in assaults:
            continue
        enemy = table.enemy_at(unit.side, hex)
        if not _can_reach(table, unit, hex):
            table.tell_of(unit, "no-attack", "WD-5", f"did not get where it could attack {hex}.")
        elif hex in table.state.battles:
            _join(table, hex, unit)
        elif enemy is None or enemy.id in table.engaged() or enemy.id in attacking:
            table.tell_of(unit, "no-attack", "WD-5", f"found no enemy in {hex} free to fight.")
        else:
            assaults[hex].append(unit)
            attacking.add(unit.id)
    for hex, assault in assaults.items():
        missions.open_battle(table, table.at[hex], assault, meeting=False)


def _can_reach(table: Table, unit: Unit, hex: Hex) -> bool:
    return (
        not unit.withdrawn
        and hex in table.board.neighbors[unit.hex]
        and not Going.of(table.state).bars(unit, unit.hex, hex)
    )


def _join(table: Table, hex: Hex, unit: Unit) -> None:
    battle = table.state.battles[hex]
    joined = (unit.id,) if unit.side == battle.attacker else ()
    missions.join(table, hex, unit, assault=tuple(sorted(battle.assault + joined)))
    table.tell_of(unit, "joined", "WD-5", f"joins the battle in {table.board.named(hex)}.")
