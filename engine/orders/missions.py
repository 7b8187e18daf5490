"""Battle missions (BM-1, WD-1)."""

from collections.abc import Iterator

from engine.model.forces import NO_ZOC_KINDS, Unit
from engine.model.hexes import Hex
from engine.model.offers import Blank, Refused
from engine.model.orders import Attack, Defend, DefendAll, Withdraw
from engine.model.settings import Rules
from engine.orders.desk import Desk
from engine.orders.kind import Form, ForUnit, UnitKind, by_way_of, passes, route_blank
from engine.rules import units


def withdrawal_points(unit: Unit, rules: Rules) -> int:
    """One hex is allowed whatever it costs (WD-1)."""
    return unit.profile.allowance * rules.withdrawal.allowance_share // 100


def stripped_to_withdraw(setting: units.Setting, unit: Unit) -> Unit:
    """WD-2."""
    return units.without(setting, unit, units.untowed_guns(unit, setting.catalogue))


def require_contact(desk: Desk, unit: Unit) -> None:
    if not desk.next_to_enemy(unit):
        text = f"{unit.name} has no enemy next to {unit.hex}, and so takes no battle mission."
        raise Refused("BM-1", text, unit.hex)


def require_able_to_attack(unit: Unit) -> None:
    if unit.kind in NO_ZOC_KINDS:
        raise Refused("BM-1", f"{unit.name} cannot attack: artillery and gun units never do.")
    if unit.withdrawn:
        raise Refused("BM-1", f"{unit.name} cannot attack: it is withdrawn.")


class StandingKind(UnitKind[ForUnit]):
    """A mission for a unit that stays to fight."""

    steps = ("missions",)

    def admit(self, desk: Desk, unit: Unit) -> None:
        require_contact(desk, unit)
        if unit.profile.detachment and desk.in_zoc(unit.hex):
            text = f"{unit.name} is a detachment in enemy ZOC in {unit.hex}, and must withdraw."
            raise Refused("BM-1", text, unit.hex)


class AttackKind(StandingKind[Attack]):
    order, rule, label = Attack, "BM-1", "Attack"

    def admit(self, desk: Desk, unit: Unit) -> None:
        super().admit(desk, unit)
        require_able_to_attack(unit)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        targets = (hex for hex in desk.around(unit.hex) if passes(self._target, desk, unit, hex))
        yield Form((Blank("hex", "Enemy hex", "hex", desk.hex_choices(targets)),))

    def check(self, desk: Desk, unit: Unit, order: Attack) -> None:
        self._target(desk, unit, order.hex)

    def details(self, desk: Desk, order: Attack) -> str:
        return desk.board.named(order.hex)

    def _target(self, desk: Desk, unit: Unit, hex: Hex) -> None:
        desk.require_adjacent(unit, hex, "BM-1")
        if not desk.enemy_at(hex):
            raise Refused("BM-1", f"{unit.name} has no enemy to attack in {hex}.", hex)
        desk.require_crossing(unit, unit.hex, hex, "BM-1")


class DefendKind(StandingKind[Defend]):
    order, rule, label = Defend, "BM-1", "Defend hex"
    hint = "A unit with no order does this."


class DefendAllKind(StandingKind[DefendAll]):
    order, rule, label = DefendAll, "BM-4", "Defend all"
    hint = "Unless it is attacked itself, it joins the first of these hexes that has a battle."

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        friends = (hex for hex in desk.around(unit.hex) if passes(self._friend, desk, unit, hex))
        yield Form((Blank("hexes", "Friendly hexes", "hexes", desk.hex_choices(friends)),))

    def check(self, desk: Desk, unit: Unit, order: DefendAll) -> None:
        for hex in dict.fromkeys(order.hexes):
            self._friend(desk, unit, hex)

    def details(self, desk: Desk, order: DefendAll) -> str:
        return f"({', then '.join(dict.fromkeys(order.hexes))})" if order.hexes else ""

    def _friend(self, desk: Desk, unit: Unit, hex: Hex) -> None:
        desk.require_adjacent(unit, hex, "BM-4")
        if not desk.friend_at(hex):
            raise Refused("BM-4", f"{unit.name} has no friend to help in {hex}.", hex)
        desk.require_crossing(unit, unit.hex, hex, "BM-1")


class WithdrawKind(UnitKind[Withdraw]):
    order, rule, label = Withdraw, "WD-1", "Withdraw"
    steps = ("missions",)

    def admit(self, desk: Desk, unit: Unit) -> None:
        require_contact(desk, unit)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        points = withdrawal_points(stripped_to_withdraw(desk, unit), desk.rules)
        hint = f"Up to {points} points, or any one hex. With no route it finds its own way back."
        yield Form((route_blank(required=False),), hint=hint)

    def check(self, desk: Desk, unit: Unit, order: Withdraw) -> None:
        unit = stripped_to_withdraw(desk, unit)
        desk.check_route(unit, order.route)
        if len(order.route) > 1:
            desk.check_cost(unit, order.route, withdrawal_points(unit, desk.rules), "WD-1")

    def details(self, desk: Desk, order: Withdraw) -> str:
        return by_way_of(order.route)
