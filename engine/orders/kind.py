"""One kind of order: who may give it and when, what it asks for, and how it is checked.

An offer is made by the same tests that check an order, so the two cannot drift apart.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from engine.model.base import CommandId
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.offers import Authority, Blank, Offer, Refused
from engine.model.orders import BaseOrder, UnitOrder
from engine.model.state import Step
from engine.orders.desk import Desk

AnyOrder = TypeVar("AnyOrder", bound=BaseOrder)
ForUnit = TypeVar("ForUnit", bound=UnitOrder)


class Form(NamedTuple):
    """One way to give a kind of order to a unit."""

    blanks: tuple[Blank, ...] = ()
    given: tuple[tuple[str, str], ...] = ()
    label: str = ""
    hint: str = ""


class Kind(Generic[AnyOrder]):
    order: type[AnyOrder]
    steps: ClassVar[tuple[Step, ...]]
    rule: ClassVar[str]
    label: ClassVar[str]
    hint: ClassVar[str] = ""
    routine: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return str(self.order.__struct_config__.tag)

    def offers(self, desk: Desk, authority: Authority) -> Iterable[Offer]:
        raise NotImplementedError

    def authorize(self, desk: Desk, authority: Authority, order: AnyOrder) -> AnyOrder:
        """Raises Refused if it is not his to give."""
        raise NotImplementedError

    def accept(self, desk: Desk, order: AnyOrder) -> None:
        """Raises Refused if it breaks a rule."""
        raise NotImplementedError

    def describe(self, desk: Desk, order: AnyOrder) -> str:
        raise NotImplementedError


class UnitKind(Kind[ForUnit]):
    def admit(self, desk: Desk, unit: Unit) -> None:
        """Raises Refused if the unit can take no order of this kind now."""

    def forms(self, desk: Desk, unit: Unit) -> Iterable[Form]:
        return [Form()]

    def check(self, desk: Desk, unit: Unit, order: ForUnit) -> None:
        """Raises Refused if what the player filled in is wrong."""

    def details(self, desk: Desk, order: ForUnit) -> str:
        """It follows the label. The order may be one that is refused."""
        return ""

    def owner(self, desk: Desk, unit: Unit) -> CommandId | None:
        """None for the corps commander alone."""
        return unit.owner

    def offers(self, desk: Desk, authority: Authority) -> Iterator[Offer]:
        for unit in self.units(desk):
            if commands(authority, self.owner(desk, unit)) and passes(self.admit, desk, unit):
                for form in filter(self.is_complete, self.forms(desk, unit)):
                    yield self.offer(unit, form)

    def is_complete(self, form: Form) -> bool:
        """A form is not offered if one of its blanks has nothing to choose from."""
        return all(b.choices or not b.required or b.shape == "route" for b in form.blanks)

    def units(self, desk: Desk) -> Iterable[Unit]:
        return desk.units.values()

    def offer(self, unit: Unit, form: Form) -> Offer:
        return Offer(
            kind=self.name,
            label=form.label or self.label,
            rule=self.rule,
            unit=unit.id,
            given={"unit": unit.id, **dict(form.given)},
            blanks=form.blanks,
            hint=form.hint or self.hint,
            routine=self.routine,
        )

    def authorize(self, desk: Desk, authority: Authority, order: ForUnit) -> ForUnit:
        unit = desk.unit(order.unit)
        if not commands(authority, self.owner(desk, unit)):
            raise Refused("TN-3", f"That order to {unit.name} is not yours to give.")
        return order

    def accept(self, desk: Desk, order: ForUnit) -> None:
        unit = desk.unit(order.unit)
        self.admit(desk, unit)
        self.check(desk, unit, order)

    def describe(self, desk: Desk, order: ForUnit) -> str:
        return f"{self.label} {self.details(desk, order)}".strip()


def commands(authority: Authority, owner: CommandId | None) -> bool:
    """TN-3."""
    return authority.corps or owner in authority.commands


def passes(test: Callable[..., object], *arguments: object) -> bool:
    try:
        test(*arguments)
    except Refused:
        return False
    return True


def route_blank(*, required: bool = True, suggestion: Sequence[Hex] = ()) -> Blank:
    return Blank("route", "Route", "route", required=required, suggestion=tuple(suggestion))


def by_way_of(route: Sequence[Hex]) -> str:
    if not route:
        return ""
    return f"to {route[-1]}" + (f" by {' '.join(route[:-1])}" if len(route) > 1 else "")
