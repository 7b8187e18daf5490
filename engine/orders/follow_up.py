"""Orders that follow up a turn's battles: reserves, pursuit and breakthrough (RS-2, WD-5, BK)."""

from collections import Counter
from collections.abc import Iterator

from engine.model.base import CommandId
from engine.model.battles import Capture
from engine.model.forces import NO_ZOC_KINDS, Unit
from engine.model.hexes import Hex, position
from engine.model.offers import Blank, Refused
from engine.model.orders import Commit, Exploit, Occupy, Pursue
from engine.orders.desk import Desk
from engine.orders.kind import Form, UnitKind, by_way_of, passes, route_blank
from engine.orders.missions import require_able_to_attack
from engine.rules.pursuit import unused_points
from engine.rules.wording import counted, listed


def require_reserve(desk: Desk, unit: Unit, rule: str) -> None:
    if not unit.reserve:
        raise Refused(rule, f"{unit.name} is not in reserve.")
    desk.require_mobile(unit)


class CommitKind(UnitKind[Commit]):
    order, rule, label = Commit, "RS-2", "March to the battle"
    steps = ("commitment",)

    def admit(self, desk: Desk, unit: Unit) -> None:
        require_reserve(desk, unit, "RS-2")

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        near = desk.going.reach(unit, unit.profile.allowance) & desk.view.battles.keys()
        if hexes := [h for h in sorted(near, key=position) if passes(self._battle, desk, unit, h)]:
            hint = f"The route ends in the battle hex. Within reach: {listed(hexes)}."
            yield Form((route_blank(),), hint=hint)

    def check(self, desk: Desk, unit: Unit, order: Commit) -> None:
        desk.check_route(unit, order.route)
        self._battle(desk, unit, order.route[-1] if order.route else unit.hex)
        if len(order.route) > 1:
            desk.check_cost(unit, order.route, unit.profile.allowance, "RS-2")

    def details(self, desk: Desk, order: Commit) -> str:
        return by_way_of(order.route).replace("to", "in", 1)

    def _battle(self, desk: Desk, unit: Unit, hex: Hex) -> None:
        battle = desk.view.battles.get(hex)
        if battle is None:
            raise Refused("RS-2", f"The route of {unit.name} ends in {hex}, with no battle.", hex)
        if battle.attacker == unit.side and unit.kind in NO_ZOC_KINDS:
            require_able_to_attack(unit)


class PursueKind(UnitKind[Pursue]):
    order, rule, label = Pursue, "WD-5", "Pursue"
    steps = ("commitment",)

    def admit(self, desk: Desk, unit: Unit) -> None:
        if not unit.may_pursue:
            raise Refused("WD-5", f"{unit.name} did not attack an enemy that withdrew.")

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        hint = f"It has {counted(unused_points(unit), 'point')} left. Give a route, a hex or both."
        target = Blank("hex", "Then attack", "hex", required=False)
        yield Form((route_blank(required=False), target), hint=hint)

    def check(self, desk: Desk, unit: Unit, order: Pursue) -> None:
        if order.route:
            desk.require_mobile(unit)
            desk.check_route(unit, order.route)
            desk.check_cost(unit, order.route, unused_points(unit), "WD-5")
        elif order.hex is None:
            raise Refused("WD-5", f"Give {unit.name} a route, a hex to attack, or both.")
        if order.hex is not None:
            desk.require_on_map(order.hex, "WD-5")
            if {unit.hex, *order.route}.isdisjoint(desk.board.neighbors[order.hex]):
                text = f"The route of {unit.name} never comes next to {order.hex}."
                raise Refused("WD-5", text, order.hex)

    def details(self, desk: Desk, order: Pursue) -> str:
        attack = f" and attack {order.hex}" if order.hex else ""
        return f"{by_way_of(order.route)}{attack}".strip()


class ExploitKind(UnitKind[Exploit]):
    order, rule, label = Exploit, "BK-3", "Break through"
    steps = ("breakthrough",)

    def admit(self, desk: Desk, unit: Unit) -> None:
        require_reserve(desk, unit, "BK-3")

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        if self._gaps(desk) & desk.going.reach(unit, unit.profile.allowance):
            yield Form((route_blank(),), hint=f"The route must pass {self._where(desk)}.")

    def check(self, desk: Desk, unit: Unit, order: Exploit) -> None:
        desk.check_route(unit, order.route)
        costs = desk.going.running_costs(unit, order.route)
        this_turn = order.route[: max(1, sum(cost <= unit.profile.allowance for cost in costs))]
        if self._gaps(desk).isdisjoint(this_turn):
            text = f"Within its allowance, {unit.name} must pass {self._where(desk)}."
            raise Refused("BK-3", text)

    def details(self, desk: Desk, order: Exploit) -> str:
        return by_way_of(order.route)

    def _gaps(self, desk: Desk) -> set[Hex]:
        near = desk.board.discs(desk.rules.reserves.breakthrough_radius)
        return {hex for capture in desk.view.captures for hex in near[capture.hex]}

    def _where(self, desk: Desk) -> str:
        radius = counted(desk.rules.reserves.breakthrough_radius, "hex", "hexes")
        won = " or ".join(capture.hex for capture in desk.view.captures)
        return f"within {radius} of {won or 'a battle that its side has just won'}"


class OccupyKind(UnitKind[Occupy]):
    order, rule, label = Occupy, "BK-1", "Hold the captured hex"
    steps = ("breakthrough",)
    hint = "The unit that advanced goes back."

    def owner(self, desk: Desk, unit: Unit) -> CommandId | None:
        """The battle's commander: the player with the largest force in it (PL-3)."""
        capture, forces = self._capture(desk, unit), Counter[CommandId | None]()
        for id in sorted(capture.origins.keys() & desk.units.keys() if capture else [unit.id]):
            forces[desk.units[id].owner] += round(desk.units[id].profile.strength)
        return forces.most_common(1)[0][0]

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        capture = self._capture(desk, unit)
        if capture and passes(self.check, desk, unit, Occupy(unit.id, capture.hex)):
            yield Form(given=(("hex", capture.hex),), label=f"Hold {desk.board.named(capture.hex)}")

    def check(self, desk: Desk, unit: Unit, order: Occupy) -> None:
        desk.require_on_map(order.hex, "BK-1")
        capture, holder = self._capture(desk, unit), desk.friend_at(order.hex)
        if capture is None or capture.hex != order.hex:
            raise Refused("BK-1", f"{unit.name} did not help to capture {order.hex}.", order.hex)
        if holder is unit:
            raise Refused("BK-1", f"{unit.name} holds {order.hex} already.", order.hex)
        desk.require_mobile(unit)
        origin = capture.origins[holder.id] if holder else None
        if holder and origin and (desk.friend_at(origin) or desk.enemy_at(origin)):
            raise Refused("UN-2", f"{holder.name} cannot go back: {origin} is taken.", origin)

    def details(self, desk: Desk, order: Occupy) -> str:
        return order.hex

    def _capture(self, desk: Desk, unit: Unit) -> Capture | None:
        return next((c for c in desk.view.captures if unit.id in c.origins), None)
