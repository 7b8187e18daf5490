"""Orders that change what a unit is made of, or whose it is (OR, UN-5)."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.model.base import CommandId, PlatoonId, UnitId
from engine.model.forces import Platoon, Unit
from engine.model.hexes import Hex, position
from engine.model.offers import Authority, Blank, Choice, Refusal, Refused
from engine.model.orders import Abandon, Detach, Disband, Lend, Order, Receive, Transfer
from engine.orders.desk import Desk, quoted, require_distinct
from engine.orders.kind import Form, UnitKind, commands, passes
from engine.rules import units
from engine.rules.organization import independents, transfers
from engine.rules.wording import counted, listed


class AbandonKind(UnitKind[Abandon]):
    order, rule, label, routine = Abandon, "UN-5", "Abandon", True
    steps = ("organization", "air", "movement", "missions", "commitment", "breakthrough")
    hint = "What is abandoned is gone for good."

    def units(self, desk: Desk) -> Iterable[Unit]:
        return desk.view.units.values()

    def forms(self, desk: Desk, unit: Unit) -> Iterator[Form]:
        choices = tuple(
            Choice(element.id, f"{desk.catalogue[element.type].name}, {platoon.name}")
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
        if left.elements:
            desk.units[unit.id] = left
        elif any(unit.id in battle.force.units for battle in desk.view.battles.values()):
            raise Refused("BM-6", f"{unit.name} is in a battle, and must keep something to fight.")
        else:
            del desk.units[unit.id]

    def details(self, desk: Desk, order: Abandon) -> str:
        unit = desk.view.units.get(order.unit)
        named = [e for e in (unit.elements if unit else ()) if e.id in order.elements]
        return listed(desk.catalogue[element.type].name for element in named)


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


def attached(unit: Unit) -> list[Platoon]:
    if unit.kind == "artillery" or unit.profile.platoons < 2:
        return []
    return [platoon for platoon in units.platoons_of(unit) if not platoon.core]


def split(desk: Desk, unit: Unit, ids: Sequence[PlatoonId], rule: str) -> tuple[Unit, Unit]:
    """What is left of the unit, and the independent unit that the platoons would make."""
    if not ids:
        raise Refused(rule, f"Name the platoons that are to leave {unit.name}.")
    require_distinct(ids, rule)
    for platoon in (platoon_of(unit, id) for id in ids):
        if platoon not in attached(unit):
            raise Refused(rule, f"{platoon.name} is not attached: {unit.name} cannot spare it.")
    rest, part = independents.parted(desk.view, unit, ids)
    if not rest.profile.platoons:
        raise Refused(rule, f"{unit.name} would have no platoon left.")
    desk.require_mobile(part)
    return rest, part


def splits(desk: Desk, unit: Unit) -> Iterator[tuple[Unit, Unit]]:
    """A `split` for each platoon that can leave: alone, or with another that tows its guns."""
    ids = [platoon.id for platoon in attached(unit)]
    for id in ids:
        for group in ([id], *([id, other] for other in ids)):
            with suppress(Refused):
                yield split(desk, unit, group, "OR-6")
                break


def leaving_blank(unit: Unit, parts: Iterable[Unit]) -> Blank:
    able = {platoon.id for part in parts for platoon in part.platoons}
    choices = platoon_choices(platoon for platoon in unit.platoons if platoon.id in able)
    return Blank("platoons", "Platoons", "many", choices)


def platoon_of(unit: Unit, id: PlatoonId) -> Platoon:
    for platoon in units.platoons_of(unit):
        if platoon.id == id:
            return platoon
    raise Refused("OR-2", f"{unit.name} has no platoon {quoted(id)}.")


def platoon_choices(platoons: Iterable[Platoon]) -> tuple[Choice, ...]:
    return tuple(Choice(p.id, p.name + ("" if p.core else " (attached)")) for p in platoons)


def platoon_names(desk: Desk, ids: Sequence[PlatoonId]) -> str:
    names = [p.name for unit in desk.view.units.values() for p in unit.platoons if p.id in ids]
    return listed(names) if names else counted(len(ids), "platoon")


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
