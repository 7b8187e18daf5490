"""Withdrawing before combat (WD-1 to WD-4)."""

from collections.abc import Mapping, Sequence

from engine.model.base import UnitId
from engine.model.forces import Catalogue, Element, Platoon, Unit
from engine.model.hexes import Hex
from engine.model.orders import Order, Withdraw
from engine.model.state import Absentee
from engine.rules import experience, retreats, units
from engine.rules.table import Table
from engine.rules.wording import tallied
from engine.rules.zones import in_enemy_zoc


def initiative(unit: Unit, catalogue: Catalogue) -> int:
    """1 is the fastest (WD-3)."""
    match unit.kind:
        case "recon":
            return 1
        case "infantry":
            return 2 if unit.profile.mechanized else 5
        case "armor":
            return 3
    self_propelled = any(catalogue[element.type].self_propelled for element in unit.elements)
    return 4 if self_propelled and not unit.profile.guns else 6


def run(table: Table, orders: Sequence[Order], targets: Mapping[UnitId, Unit]) -> bool:
    """`targets` gives the unit that each attacker is aimed at. True if any unit withdrew."""
    routes = {order.unit: order.route for order in orders if isinstance(order, Withdraw)}
    for unit in table.each():
        if unit.profile.detachment and in_enemy_zoc(table, unit.side, unit.hex):
            routes.setdefault(unit.id, ())
    leaving = sorted(
        table.present(routes),
        key=lambda unit: (initiative(unit, table.catalogue), units.retreat_order(unit)),
    )
    for unit in leaving:
        retreats.fall_back(table, unit)
    for unit in leaving:
        attackers = table.present(id for id, target in targets.items() if target.id == unit.id)
        if left := _get_away(table, table.units[unit.id], attackers):
            _follow(table, left, routes[unit.id])
    return bool(leaving)


def _get_away(table: Table, unit: Unit, attackers: Sequence[Unit]) -> Unit | None:
    """What is left of the unit once it has broken contact."""
    speed = initiative(unit, table.catalogue)
    if any(initiative(attacker, table.catalogue) <= speed for attacker in attackers):
        _take_losses(table, unit)
    left = table.units.get(unit.id)
    return left and retreats.leave_untowed_guns(table, left, "WD-2")


def _take_losses(table: Table, unit: Unit) -> None:
    """WD-3. The report counts stragglers as lost: the owner is not told beforehand (WD-4)."""
    lost = [
        (platoon, element)
        for platoon in unit.platoons
        for element in platoon.elements
        if element.men and table.dice.chance(table.rules.withdrawal.loss, "WD-3", element.id)
    ]
    if not lost:
        return
    stragglers = [found for pair in lost if (found := _straggler(table, unit, *pair))]
    table.change(stragglers=(*table.state.stragglers, *stragglers))
    gone = table.reduce(
        units.with_men(table, unit, {element.id: 0 for _, element in lost}),
        away=units.tally((straggler.element for straggler in stragglers), table.catalogue),
    )
    table.tell_of(unit, "losses", "WD-3", f"lost {tallied(gone)} in breaking contact.")


def _straggler(table: Table, unit: Unit, platoon: Platoon, element: Element) -> Absentee | None:
    """WD-4."""
    if table.catalogue[element.type].role in ("vehicle", "gun", "horses"):
        return None
    rules = table.rules.withdrawal
    chance = experience.by_level(rules.stragglers_return, experience.level_of(element, table.rules))
    if not table.dice.chance(chance, "WD-4", "returns", element.id):
        return None
    turns = table.dice.roll(rules.straggler_turns, "WD-4", "turns", element.id)
    return Absentee(unit.side, platoon.id, element, table.state.turn + turns)


def _follow(table: Table, unit: Unit, route: Sequence[Hex]) -> None:
    """WD-1."""
    ways, hex = retreats.Ways(table, unit), unit.hex
    for onward in route:
        if not ways.is_open(hex, onward):
            break
        hex = onward
    if hex != unit.hex and ways.is_refuge(hex):
        text = f"withdrew from {table.board.named(unit.hex)} to {table.board.named(hex)}."
        table.tell_of(table.move(unit, hex), "withdrew", "WD-1", text)
    elif route:
        retreats.retreat(table, unit, "WD-1", "could not end its withdrawal as ordered", start=hex)
    elif unit.profile.detachment:
        retreats.retreat(table, unit, "BM-1", "is a detachment, so gave way")
    else:
        retreats.retreat(table, unit, "WD-1", "withdrew")
