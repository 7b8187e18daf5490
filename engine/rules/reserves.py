"""Reserves that march to the sound of the guns (RS-2, RS-3), and where they end (BK-2)."""

from collections.abc import Sequence

from engine.model.battles import Battle, Relief
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.orders import Commit, Order
from engine.rules import missions
from engine.rules.movement.pulses import precedence, pulse_of
from engine.rules.table import Table
from engine.rules.terrain import Going


def commit(table: Table, orders: Sequence[Order]) -> None:
    """A reserve's counter keeps its hex until the results (BM-6)."""
    arrivals = []
    for order in orders:
        if not isinstance(order, Commit) or (unit := table.units.get(order.unit)) is None:
            continue
        pulse = _arrival(table, unit, order.route) if unit.reserve else None
        table.mark(unit, reserve=False)
        if pulse is None:
            # Where it was stopped would tell of an enemy that nobody has seen.
            text = f"was stopped on its way to {order.route[-1]}, and is no longer a reserve."
            table.tell_of(unit, "reserve-stopped", "RS-2", text)
        else:
            arrivals.append((-pulse, precedence(table, unit, "RS-2"), unit.id, order.route))
    for early, _, id, route in sorted(arrivals, reverse=True):
        _join(table, table.units[id], route, -early)


def stop_on_the_way_back(table: Table, battle: Battle) -> None:
    """After a successful defense (BK-2)."""
    for relief in battle.forces[battle.defender].reserves:
        unit = table.units.get(relief.unit)
        if unit is None or unit.withdrawn:
            continue
        if hex := next((hex for hex in reversed(relief.route) if hex not in table.at), None):
            text = f"helped hold {battle.hex}, and stopped in {table.board.named(hex)}."
            table.tell_of(table.move(unit, hex), "reserve-back", "BK-2", text)


def is_open(table: Table, unit: Unit, battle: Battle, hex: Hex) -> bool:
    """A reserve passes through friends, and the ZOC of the enemies in its battle (RS-2)."""
    if hex in table.at:
        return table.at[hex].side == unit.side
    in_battle = battle.forces[table.state.enemy_of(unit.side)].units
    around = (table.enemy_at(unit.side, near) for near in table.board.neighbors[hex])
    return not any(enemy and enemy.exerts_zoc and enemy.id not in in_battle for enemy in around)


def _arrival(table: Table, unit: Unit, route: Sequence[Hex]) -> int | None:
    """The pulse in which it reaches the battle, or None if it is stopped."""
    costs = Going.of(table.state).running_costs(unit, route)
    if len(costs) < len(route) or (len(route) > 1 and costs[-1] > unit.profile.allowance):
        return None
    battle = table.state.battles[route[-1]]
    if not all(is_open(table, unit, battle, hex) for hex in route[:-1]):
        return None
    return pulse_of(costs[-1], unit, table.rules)


def _join(table: Table, unit: Unit, route: tuple[Hex, ...], pulse: int) -> None:
    rules, hex = table.rules.reserves, route[-1]
    earlier, place = table.state.battles[hex].forces[unit.side].reserves, table.board.named(hex)
    if len(earlier) >= rules.per_battle:
        text = f"came too late to {place}: only {rules.per_battle} reserves join a battle."
        table.tell_of(unit, "reserve-stopped", "RS-2", text)
        return
    luck = table.dice.roll(rules.entry_spread, "RS-3", unit.id) - 1
    relief = Relief(unit.id, route, rules.battle_turns_per_pulse * pulse + rules.entry_delay + luck)
    missions.join(table, hex, unit)
    battle = missions.with_force(table.state.battles[hex], unit.side, reserves=(*earlier, relief))
    missions.store(table, battle)
    text = f"reaches {place} in pulse {pulse}, and enters on battle turn {relief.battle_turn}."
    table.tell_of(unit, "reserve-joined", "RS-3", text)
