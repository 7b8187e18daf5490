"""Making independent units, and lending them (OR-6, AT-1)."""

from collections.abc import Iterator

from engine.model.base import CommandId
from engine.model.forces import Unit
from engine.model.hexes import Hex, position
from engine.model.offers import Blank, Choice, Refused
from engine.model.orders import Detach, Lend
from engine.orders.desk import Desk, quoted
from engine.orders.kind import Form, UnitKind, passes
from engine.orders.organization.platoons import (
    leaving_blank,
    platoon_names,
    split,
    splits,
)


class DetachKind(UnitKind[Detach]):
    order, rule, label, routine = Detach, "OR-6", "Detach", True
    steps = ("organization",)
    hint = "They become an independent unit, under the corps commander."

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        ways = [
            (part, hex)
            for _, part in splits(desk, unit)
            for hex in desk.around(unit.hex)
            if passes(self._require_free, desk, hex) and passes(desk.check_route, part, [hex])
        ]
        hexes = desk.hex_choices(sorted({hex for _, hex in ways}, key=position))
        platoons = leaving_blank(unit, (part for part, _ in ways))
        yield Form((platoons, Blank("hex", "Into hex", "hex", hexes)))

    def check(self, desk: Desk, unit: Unit, order: Detach) -> None:
        _, part = split(desk, unit, order.platoons, "OR-6")
        desk.require_adjacent(unit, order.hex, "OR-6")
        self._require_free(desk, order.hex)
        desk.check_route(part, [order.hex])

    def details(self, desk: Desk, order: Detach) -> str:
        return f"{platoon_names(desk, order.platoons)} into {order.hex}"

    def _require_free(self, desk: Desk, hex: Hex) -> None:
        if desk.friend_at(hex) or desk.enemy_at(hex):
            raise Refused("OR-6", f"{hex} is not free.", hex)
        if desk.in_zoc(hex):
            raise Refused("OR-6", f"{hex} is in enemy ZOC, as far as we know.", hex)


class LendKind(UnitKind[Lend]):
    order, rule, label, routine = Lend, "AT-1", "Lend", True
    steps = ("organization",)
    hint = "Choose nobody to take the unit back."

    def owner(self, desk: Desk, unit: Unit) -> CommandId | None:
        return None

    def admit(self, desk: Desk, unit: Unit) -> None:
        if not (unit.independent or unit.kind == "artillery"):
            raise Refused("AT-1", f"{unit.name} is neither artillery nor independent.")

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        choices = tuple(Choice(id, desk.view.commands[id].name) for id in self._takers(desk))
        yield Form((Blank("command", "To", "one", choices, required=False),))

    def check(self, desk: Desk, unit: Unit, order: Lend) -> None:
        if order.command is not None and order.command not in self._takers(desk):
            raise Refused("AT-1", f"Your side has no battalion {quoted(order.command)}.")

    def details(self, desk: Desk, order: Lend) -> str:
        command = desk.view.commands.get(order.command) if order.command else None
        return f"to {command.name}" if command else "to nobody: the corps takes it back"

    def _takers(self, desk: Desk) -> list[CommandId]:
        return sorted({unit.command for unit in desk.units.values() if unit.owner == unit.command})
