"""Leaving elements behind for good (UN-5)."""

from collections.abc import Iterable, Iterator

from engine.model.forces import Unit
from engine.model.offers import Blank, Choice, Refused
from engine.model.orders import Abandon
from engine.orders.desk import Desk, quoted, require_distinct
from engine.orders.kind import Form, UnitKind
from engine.rules import units
from engine.rules.wording import listed


class AbandonKind(UnitKind[Abandon]):
    order, rule, label, routine = Abandon, "UN-5", "Abandon", True
    steps = ("organization", "air", "movement", "missions", "commitment", "breakthrough")
    hint = "What is abandoned is gone for good."

    def units(self, desk: Desk) -> Iterable[Unit]:
        return desk.view.units.values()

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        types = desk.catalogue.types
        choices = tuple(
            Choice(element.id, f"{types[element.type].name}, {platoon.name}")
            for platoon in unit.platoons
            for element in platoon.elements
            if element.men
        )
        yield Form((Blank("elements", "Elements", "many", choices),))

    def check(self, desk: Desk, unit: Unit, order: Abandon) -> None:
        if not order.elements:
            raise Refused("UN-5", f"Name what {unit.name} is to abandon.")
        require_distinct(order.elements, "UN-5")
        held = {element.id for element in unit.elements}
        for id in order.elements:
            if id not in held:
                raise Refused("UN-5", f"{unit.name} has no element {quoted(id)}.")
        left = units.without(desk, unit, order.elements)
        fighting = (id for battle in desk.view.battles.values() for id in battle.force.units)
        if not left.elements and unit.id in fighting:
            raise Refused("BM-6", f"{unit.name} is in a battle, and must keep something to fight.")
        desk.reduce(left)

    def details(self, desk: Desk, order: Abandon) -> str:
        unit = desk.view.units.get(order.unit)
        named = [e for e in (unit.elements if unit else ()) if e.id in order.elements]
        return listed(desk.catalogue[element.type].name for element in named)
