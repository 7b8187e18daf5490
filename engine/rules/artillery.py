"""Spotters, support and barrages (AT)."""

from collections.abc import Mapping, Sequence

from engine.model.base import ElementId
from engine.model.battles import FireSupport
from engine.model.forces import Catalogue, Element, Unit
from engine.model.hexes import Hex, distance
from engine.model.offers import Refused
from engine.model.orders import Bombard, FireOrder, Order, SplitShells, Support
from engine.model.state import Barrage, State
from engine.model.view import View
from engine.rules import interdiction, missions, supply, units
from engine.rules.table import Table
from engine.rules.wording import counted
from engine.rules.zones import in_enemy_zoc


def spotters_of(unit: Unit, catalogue: Catalogue) -> list[Element]:
    return units.with_role(unit, catalogue, "spotter")


def range_of(unit: Unit, catalogue: Catalogue) -> int:
    """In hexes. It is 0 for a unit that is not artillery."""
    spotters = spotters_of(unit, catalogue) if unit.kind == "artillery" else []
    return max((catalogue[spotter.type].range for spotter in spotters), default=0)


def loads(world: State | View, unit: Unit) -> dict[ElementId, int]:
    """Each spotter's shells, if the unit's are not split otherwise (AT-4, AT-5, SU-5)."""
    army = world.armies[unit.side]
    dumped = unit.kind == "artillery" and not unit.ever_moved
    extra = army.extra_shells if dumped and world.turn < army.extra_shells_until else 0
    scale = supply.ammunition(unit, world.rules) * (100 + extra)
    return {
        spotter.id: world.catalogue[spotter.type].shells * scale // (100 * 100)
        for spotter in spotters_of(unit, world.catalogue)
    }


def check_ready(unit: Unit, catalogue: Catalogue, *, in_zoc: bool) -> None:
    """AT-1. A battalion's own spotter has no such limits."""
    if unit.kind != "artillery":
        return
    armed = unit.profile.guns or any(catalogue[e.type].self_propelled for e in unit.elements)
    for fault, why in (
        (not armed, "has no guns left"),
        (unit.moved, "has moved this turn"),
        (in_zoc, "is in enemy ZOC"),
        (unit.attacked, "has been attacked this turn"),
    ):
        if fault:
            raise Refused("AT-1", f"{unit.name} cannot fire: it {why}.", unit.hex)


def check_support(world: State | View, unit: Unit, spotter: Element, company: Unit) -> None:
    """AT-2, AT-6."""
    if unit.kind == "artillery":
        rule, reach = "AT-2", world.catalogue[spotter.type].range
    else:
        rule, reach = "AT-6", world.rules.artillery.own_spotter_range
        serves = next(p.serves for p in unit.platoons if spotter in p.elements) or unit.command
        if serves not in (company.command, *world.commands[company.command].formations):
            raise Refused(rule, f"{company.name} is not one of this spotter's own companies.")
    if company.kind == "artillery":
        raise Refused(rule, f"{company.name} is artillery, not a company.")
    if (gap := distance(unit.hex, company.hex)) > reach:
        text = f"{company.name} in {company.hex} is {gap} hexes from {unit.name}"
        raise Refused(rule, f"{text}, and the spotter's limit is {reach}.", company.hex)


def fire(table: Table, orders: Sequence[Order]) -> None:
    """Give the spotters their missions, once the withdrawals are over and the attacks known."""
    for sortie in table.state.ground_attacks:
        if (target := table.enemy_at(sortie.side, sortie.hex)) and target.kind == "artillery":
            table.mark(target, attacked=True)
    for order in orders:
        if isinstance(order, SplitShells) and order.unit in table.units:
            table.mark(table.units[order.unit], shells=order.shells)
    given = {(o.unit, o.spotter): o for o in orders if isinstance(o, FireOrder)}
    for unit in table.present(sorted({id for id, _ in given})):
        targets = {}
        for spotter in spotters_of(unit, table.catalogue):
            if mission := given.get((unit.id, spotter.id)) or given.get((unit.id, None)):
                _assign(table, table.units[unit.id], spotter, mission)
            if isinstance(mission, Bombard):
                targets[spotter] = mission.hex
        if targets:
            _bombard(table, unit, targets)
    # All barrages fall at once, so none stops another (AT-1).
    for barrage in table.state.barrages:
        interdiction.interdict(table, barrage.side, barrage.hex)


def lend_spotters(table: Table) -> None:
    """Once the battles are fixed, each gets the spotters that support its companies."""
    where = {
        id: battle.hex
        for battle in table.state.battles.values()
        for force in battle.forces.values()
        for id in force.units
    }
    for unit in table.each():
        if not unit.supports and unit.id not in where:
            continue
        unit = _drop_illegal_support(table, unit)
        shells = _shells(table, unit)
        for spotter in spotters_of(unit, table.catalogue):
            # With no mission, a company's own spotter fights beside it.
            company = unit.supports.get(spotter.id, None if unit.kind == "artillery" else unit.id)
            if company is not None and company in where:
                battle = table.state.battles[where[company]]
                lent = FireSupport(unit.id, spotter.id, company, shells[spotter.id])
                support = (*battle.forces[unit.side].support, lent)
                missions.store(table, missions.with_force(battle, unit.side, support=support))
                _report_support(table, unit, lent)


def _shells(table: Table, unit: Unit) -> dict[ElementId, int]:
    return loads(table.state, unit) | unit.shells


def _check_ready(table: Table, unit: Unit) -> None:
    check_ready(unit, table.catalogue, in_zoc=in_enemy_zoc(table, unit.side, unit.hex))


def _assign(table: Table, unit: Unit, spotter: Element, order: FireOrder) -> None:
    supports = {id: company for id, company in unit.supports.items() if id != spotter.id}
    if isinstance(order, Support):
        supports[spotter.id] = order.company
    table.mark(unit, supports=dict(sorted(supports.items())))


def _bombard(table: Table, unit: Unit, targets: Mapping[Element, Hex]) -> None:
    try:
        _check_ready(table, unit)
    except Refused as fault:
        table.tell(unit.side, "no-fire", fault.rule, fault.reason, unit=unit.id, hex=unit.hex)
        return
    for spotter, hex in targets.items():
        shells, caliber = _shells(table, unit)[spotter.id], table.catalogue[spotter.type].caliber
        barrage = Barrage(unit.side, hex, shells, caliber, unit.id)
        table.change(barrages=(*table.state.barrages, barrage))
        text = f"fires a barrage of {counted(shells, 'shell')} on {table.board.named(hex)}."
        table.tell_of(unit, "barrage", "AT-3", text)


def _drop_illegal_support(table: Table, unit: Unit) -> Unit:
    """A support mission stands until it becomes illegal (AT-1)."""
    supports, faults = {}, {}
    for spotter in spotters_of(unit, table.catalogue):
        if (id := unit.supports.get(spotter.id)) is None:
            continue
        try:
            _check_ready(table, unit)
            if id not in table.units:
                raise Refused("AT-2", f"The company that {unit.name} supported is gone.")
            check_support(table.state, unit, spotter, table.units[id])
            supports[spotter.id] = id
        except Refused as fault:
            faults[fault.reason] = fault.rule
    for reason, rule in faults.items():
        text = f"{reason} The support mission has ended."
        table.tell(unit.side, "support-ended", rule, text, unit=unit.id, hex=unit.hex)
    return table.mark(unit, supports=dict(sorted(supports.items())))


def _report_support(table: Table, unit: Unit, lent: FireSupport) -> None:
    if lent.company != unit.id:
        company, shells = table.units[lent.company], counted(lent.shells, "shell")
        rule = "AT-2" if unit.kind == "artillery" else "AT-6"
        table.tell_of(unit, "support", rule, f"lends {company.name} a spotter with {shells}.")
