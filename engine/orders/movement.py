"""The movement step's orders, but for engineers' (MV, RS-1)."""

from collections.abc import Iterator, Sequence

from engine.model.forces import Unit
from engine.model.offers import Refusal, Refused
from engine.model.orders import BreakOff, Hold, Move, Order, Replace, Reserve
from engine.orders.desk import Desk
from engine.orders.kind import Form, UnitKind, by_way_of, passes, route_blank
from engine.orders.organization import leaving_blank, platoon_names, split, splits
from engine.rules import units
from engine.rules.movement import replacements
from engine.rules.wording import counted


def require_no_halt(desk: Desk, unit: Unit) -> None:
    for halt in desk.view.halts:
        if halt.turn == desk.view.turn:
            raise Refused("MV-11", f"{unit.name} cannot move this turn. {halt.reason}", unit.hex)


class MoveKind(UnitKind[Move]):
    order, rule, label = Move, "MV-1", "Move"
    steps = ("movement",)
    hint = "List every hex to be entered. What it cannot reach is kept for next turn."

    def admit(self, desk: Desk, unit: Unit) -> None:
        require_no_halt(desk, unit)
        desk.require_mobile(desk.remainders.get(unit.id, unit))

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        yield Form((route_blank(suggestion=unit.unfinished_route),))

    def check(self, desk: Desk, unit: Unit, order: Move) -> None:
        desk.check_route(desk.remainders.get(unit.id, unit), order.route)

    def details(self, desk: Desk, order: Move) -> str:
        return by_way_of(order.route)


class BreakOffKind(UnitKind[BreakOff]):
    order, rule, label, routine = BreakOff, "MV-9", "Break off", True
    steps = ("movement",)
    hint = "They become an independent unit when they enter their first hex."

    def admit(self, desk: Desk, unit: Unit) -> None:
        require_no_halt(desk, unit)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        parts = (
            part
            for rest, part in splits(desk, unit)
            if passes(self._require_squads, desk, rest, part)
            and any(passes(desk.check_route, part, [hex]) for hex in desk.around(unit.hex))
        )
        yield Form((leaving_blank(unit, parts), route_blank()))

    def check(self, desk: Desk, unit: Unit, order: BreakOff) -> None:
        rest, part = split(desk, unit, order.platoons, "MV-9")
        self._require_squads(desk, rest, part)
        if not order.route:
            raise Refused("MV-9", f"Platoons that leave {unit.name} need a route of their own.")
        desk.check_route(part, order.route)
        desk.remainders[unit.id] = rest

    def details(self, desk: Desk, order: BreakOff) -> str:
        return f"{platoon_names(desk, order.platoons)} {by_way_of(order.route)}"

    def _require_squads(self, desk: Desk, rest: Unit, part: Unit) -> None:
        least = desk.rules.organization.min_squads
        if part.profile.squads and units.is_infantry_company(rest) and rest.profile.squads < least:
            raise Refused("OR-3", f"{rest.name} would have fewer than {least} squads.")


class HoldKind(UnitKind[Hold]):
    order, rule, label, routine = Hold, "TN-3", "Hold", True
    steps = ("movement", "commitment", "breakthrough")

    def admit(self, desk: Desk, unit: Unit) -> None:
        view = desk.view
        could_go = unit.may_pursue if view.step == "commitment" else False
        calls = view.battles if view.step == "commitment" else view.captures
        if view.step != "movement" and not (could_go or (unit.reserve and calls)):
            raise Refused("TN-2", f"{unit.name} has nothing to decide in this step.")


class ReserveKind(UnitKind[Reserve]):
    order, rule, label = Reserve, "RS-1", "Go into reserve"
    steps = ("movement",)
    hint = "It stays put, and may march to a battle or a breakthrough later this turn."

    def admit(self, desk: Desk, unit: Unit) -> None:
        if desk.in_zoc(unit.hex):
            raise Refused("RS-1", f"{unit.name} is in enemy ZOC in {unit.hex}.", unit.hex)


class ReplaceKind(UnitKind[Replace]):
    order, rule, label = Replace, "MV-10", "Take replacements"
    steps = ("movement",)
    hint = "It stays put, and uses one of the side's replacement points."

    def admit(self, desk: Desk, unit: Unit) -> None:
        for fault, why in (
            (not desk.view.replacements, "the side has no replacement points"),
            (not units.is_infantry_company(unit), "it is not an infantry company"),
            (unit.supply != "full", "it has no supply line"),
            (desk.in_zoc(unit.hex), "it is in enemy ZOC"),
        ):
            if fault:
                raise Refused("MV-10", f"{unit.name} takes no replacements: {why}.", unit.hex)
        if not replacements.vacancies(desk, unit):
            raise Refused("MV-10", f"{unit.name} has no losses in its squads to make good.")


def refuse_jointly(desk: Desk, orders: Sequence[Order]) -> list[Refusal]:
    """There may be more companies that ask for a replacement point than there are points."""
    points, asking = desk.view.replacements, [o for o in orders if isinstance(o, Replace)]
    reason = f"{len(asking)} companies want the side's {counted(points, 'replacement point')}"
    return [
        Refusal(order, "MV-10", f"{reason}, and {desk.name(order.unit)} gets none.", pending=True)
        for order in asking[points:]
    ]
