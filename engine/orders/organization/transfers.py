"""Platoons that go from one company to another (OR-2 to OR-5)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.model.base import PlatoonId, UnitId
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.offers import Authority, Blank, Choice, Refusal, Refused
from engine.model.orders import Detach, Disband, Order, Receive, Transfer
from engine.orders.desk import Desk, quoted
from engine.orders.kind import Form, UnitKind, commands, passes
from engine.orders.organization.platoons import (
    platoon_choices,
    platoon_names,
    platoon_of,
)
from engine.rules import units
from engine.rules.organization import transfers


class TransferKind(UnitKind[Transfer]):
    order, rule, label, routine = Transfer, "OR-3", "Transfer", True
    steps = ("organization",)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        for taker in desk.friends_around(unit):
            free = (
                platoon
                for platoon in units.platoons_of(unit)
                if passes(transfers.check_handover, desk.view, unit, platoon, taker)
            )
            blank = Blank("platoon", "Platoon", "one", platoon_choices(free))
            yield Form((blank,), (("to", taker.id),), f"Transfer a platoon to {taker.name}")

    def authorize(self, desk: Desk, authority: Authority, order: Transfer) -> Transfer:
        order = super().authorize(desk, authority, order)
        return replace(order, agreed=commands(authority, desk.unit(order.to).owner))

    def check(self, desk: Desk, unit: Unit, order: Transfer) -> None:
        platoon = platoon_of(unit, order.platoon)
        transfers.check_handover(desk.view, unit, platoon, desk.unit(order.to))

    def details(self, desk: Desk, order: Transfer) -> str:
        return f"{platoon_names(desk, [order.platoon])} to {desk.name(order.to)}"


class DisbandKind(UnitKind[Disband]):
    order, rule, label, routine = Disband, "OR-4", "Disband", True
    steps = ("organization",)
    hint = "Platoons with no transfer of their own join this unit."

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        takers = tuple(
            Choice(taker.id, taker.name)
            for taker in desk.friends_around(unit)
            if passes(self.check, desk, unit, Disband(unit.id, taker.id))
        )
        yield Form((Blank("to", "Into", "one", takers),))

    def authorize(self, desk: Desk, authority: Authority, order: Disband) -> Disband:
        order = super().authorize(desk, authority, order)
        return replace(order, agreed=commands(authority, desk.unit(order.to).owner))

    def check(self, desk: Desk, unit: Unit, order: Disband) -> None:
        taker = desk.unit(order.to)
        desk.require_adjacent(unit, taker.hex, "OR-2")
        sent = {other.platoon for other in desk.orders if isinstance(other, Transfer)}
        for platoon in transfers.remains_of(unit):
            if platoon.id not in sent:
                transfers.check_handover(desk.view, unit, platoon, taker)

    def details(self, desk: Desk, order: Disband) -> str:
        return f"into {desk.name(order.to)}"


class ReceiveKind(UnitKind[Receive]):
    order, rule, label = Receive, "OR-3", "Accept"
    steps = ("organization",)

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        sending = [
            order
            for order in desk.orders
            if isinstance(order, Transfer | Disband) and {order.unit, order.to} <= desk.units.keys()
        ]
        for move in transfers.handovers(desk.units, sending):
            if move.taker is unit and _needs_consent(move):
                label = f"Accept {move.platoon.name} from {move.giver.name}"
                yield Form(given=(("platoon", move.platoon.id),), label=label)

    def check(self, desk: Desk, unit: Unit, order: Receive) -> None:
        near = (platoon for u in desk.friends_around(unit) for platoon in transfers.remains_of(u))
        if all(platoon.id != order.platoon for platoon in near):
            text = f"No unit next to {unit.name} has a platoon {quoted(order.platoon)}."
            raise Refused("OR-2", text)

    def details(self, desk: Desk, order: Receive) -> str:
        return platoon_names(desk, [order.platoon])


def refuse_jointly(desk: Desk, orders: Sequence[Order]) -> list[Refusal]:
    """Limits are checked on a side's transfers taken together (OR-3)."""
    moving: list[Order] = [o for o in orders if isinstance(o, Transfer | Disband | Detach)]
    consents = {(order.unit, order.platoon) for order in orders if isinstance(order, Receive)}
    refusals = []
    while fault := _joint_fault(desk, transfers.handovers(desk.units, moving), consents):
        blamed, why = fault
        for order in [order for order in moving if any(move.order is order for move in blamed)]:
            moving.remove(order)
            refusals.append(Refusal(order, why.rule, why.reason, why.hex, pending=True))
    return refusals


def _needs_consent(move: transfers.Handover) -> bool:
    if move.taker is None or isinstance(move.order, Detach):
        return False
    return not move.order.agreed and move.giver.owner != move.taker.owner


def _joint_fault(
    desk: Desk, moves: list[transfers.Handover], consents: set[tuple[UnitId, PlatoonId]]
) -> tuple[list[transfers.Handover], Refused] | None:
    sent: set[PlatoonId] = set()
    hexes: dict[Hex, Order] = {}
    for move in moves:
        platoon, giver, taker, order = move
        if platoon.id in sent:
            return [move], Refused("OR-2", f"{platoon.name} has another order already.")
        sent.add(platoon.id)
        if isinstance(order, Detach) and hexes.setdefault(order.hex, order) is not order:
            return [move], Refused("UN-2", f"Other platoons detach into {order.hex}.", order.hex)
        if taker is None:
            continue
        try:
            transfers.check_handover(desk.view, giver, platoon, taker)
        except Refused as why:
            return [move], why
        if _needs_consent(move) and (taker.id, platoon.id) not in consents:
            text = f"The commander of {taker.name} has yet to accept {platoon.name}."
            return [move], Refused("OR-3", text)
    return transfers.first_fault(desk, moves)
