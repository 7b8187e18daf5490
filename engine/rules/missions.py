"""Battle missions: which attacks go ahead, and who fights where (BM)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.model.base import Side, UnitId
from engine.model.battles import Battle, BattleType, Force
from engine.model.forces import Unit
from engine.model.hexes import Hex, position
from engine.model.orders import Attack, DefendAll, Order
from engine.rules import retreats, withdrawal
from engine.rules.movement.pulses import precedence
from engine.rules.table import Table
from engine.rules.wording import listed

_A_BATTLE: dict[BattleType, str] = {
    "attack": "An attack",
    "meeting": "A meeting engagement",
    "river-crossing": "A river crossing",
}


def run(table: Table, orders: Sequence[Order]) -> bool:
    """Withdrawals, then the battles. True if any unit withdrew, or any target is gone."""
    # A target may have abandoned all that it had, and be gone already (UN-5).
    holders = {unit.hex: unit for unit in table.opening.units.values()}
    targets = {o.unit: holders[o.hex] for o in orders if isinstance(o, Attack)}
    for attacker in table.present(targets):
        # A reserve next to an enemy with no ZOC may attack it, but fights only once (BM-3).
        table.mark(attacker, reserve=False)
    withdrew = withdrawal.run(table, orders, targets)
    retreats.retreat_again(table)
    attackers = {id: target for id, target in targets.items() if id in table.units}
    aims = {id: t.id for id, t in attackers.items() if _still_there(table, t)}
    assaults: dict[UnitId, list[Unit]] = defaultdict(list)
    for id in _those_that_go_ahead(table, aims):
        assaults[aims[id]].append(table.units[id])
    for holder, assault in assaults.items():
        open_battle(table, table.units[holder], assault, meeting=holder in attackers)
    engaged = table.engaged()
    for id, target in sorted(attackers.items()):
        if id in assaults:
            text = f"was attacked in its own hex, so its attack on {target.hex} lapsed."
            table.tell_of(table.units[id], "attack-lapsed", "BM-3", text)
        elif id not in engaged:
            unit = table.mark(table.units[id], may_pursue=True)
            text = f"found that the enemy had left {table.board.named(target.hex)}. It may pursue."
            table.tell_of(unit, "target-gone", "WD-5", text)
    _help_neighbors(table, [o for o in orders if isinstance(o, DefendAll)])
    return withdrew or len(aims) < len(attackers)


def open_battle(table: Table, holder: Unit, assault: Sequence[Unit], *, meeting: bool) -> None:
    """BM-2, BM-5."""
    banks = table.board.river_banks[holder.hex]
    crossing = all(unit.hex in banks for unit in assault)
    ids = tuple(sorted(unit.id for unit in assault))
    battle = Battle(
        hex=holder.hex,
        type="meeting" if meeting else "river-crossing" if crossing else "attack",
        attacker=assault[0].side,
        defender=holder.side,
        forces={assault[0].side: Force(ids), holder.side: Force((holder.id,))},
        assault=ids,
    )
    store(table, battle)
    table.mark(holder, attacked=True, reserve=False)


def join(table: Table, hex: Hex, unit: Unit, **battle_fields: object) -> None:
    battle = table.state.battles[hex]
    ids = tuple(sorted((*battle.forces[unit.side].units, unit.id)))
    store(table, replace(with_force(battle, unit.side, units=ids), **battle_fields))
    table.mark(unit, reserve=False)


def with_force(battle: Battle, side: Side, **fields: object) -> Battle:
    return replace(battle, forces={**battle.forces, side: replace(battle.forces[side], **fields)})


def store(table: Table, battle: Battle) -> None:
    table.change(battles={**table.state.battles, battle.hex: battle})


def in_map_order(battles: Mapping[Hex, Battle]) -> list[Battle]:
    return [battles[hex] for hex in sorted(battles, key=position)]


def report_battles(table: Table) -> None:
    """Tell each side of the battles that this step opened, and of its own part in them."""
    for battle in in_map_order(table.state.battles):
        if battle.hex in table.opening.battles:
            continue
        what = f"{_A_BATTLE[battle.type]} in {table.board.named(battle.hex)}"
        for side in table.sides:
            names = listed(unit.name for unit in table.present(battle.forces[side].units))
            part = "attack" if side == battle.attacker else "defend"
            text = f"{what}: we {'fight' if battle.type == 'meeting' else part} with {names}."
            table.tell(side, "battle", "BM-5", text, hex=battle.hex)


def _still_there(table: Table, target: Unit) -> bool:
    return target.id in table.units and table.units[target.id].hex == target.hex


def _those_that_go_ahead(table: Table, aims: Mapping[UnitId, UnitId]) -> list[UnitId]:
    """BM-3. `aims` gives each attacker's target."""
    unsettled, ahead = dict(aims), []
    while unsettled:
        free = sorted(unsettled.keys() - unsettled.values())
        if not free:
            # Only rings are left. The unit caught first is the last in line in its own ring.
            del unsettled[min(unsettled, key=lambda id: precedence(table, table.units[id], "BM-3"))]
        for id in free:
            ahead.append(id)
            unsettled.pop(unsettled.pop(id), None)
    return ahead


def _help_neighbors(table: Table, orders: Sequence[DefendAll]) -> None:
    """BM-4."""
    battles = table.state.battles
    for order in orders:
        unit = table.units.get(order.unit)
        if unit is None or unit.hex in battles or unit.hex != table.opening.units[unit.id].hex:
            continue
        ours = (hex for hex in order.hexes if hex in battles and battles[hex].defender == unit.side)
        if hex := next(ours, None):
            join(table, hex, unit)
            table.tell_of(unit, "helped", "BM-4", f"goes to the help of {table.board.named(hex)}.")
