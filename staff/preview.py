"""A side's orders, played out by the real engine against an enemy who holds still."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import msgspec

import engine
from engine.dice import Dice
from engine.model.base import UnitId, Value
from engine.model.events import Line, report
from engine.model.hexes import Hex
from engine.model.offers import Authority, Offer
from engine.model.orders import Order, SideOrder, UnitOrder
from engine.model.state import State
from engine.model.view import View
from engine.rules import supply
from tactics import auto

LONG_ODDS = 0.35
"""The chance below which an attack gets a warning."""


class Caution(Value, omit_defaults=True):
    kind: Literal["refused", "blocked", "supply", "odds", "idle"]
    rule: str
    text: str
    unit: str | None = None
    """A unit's id, or an air mission's slot."""
    hex: Hex | None = None


class Preview(Value):
    ends: dict[UnitId, Hex]
    """Where each unit that would move, or be formed, would end."""
    warnings: tuple[Caution, ...]
    lines: tuple[Line, ...]
    """What the report would say of the side's units, but for what dice decide."""


class _NoLuck(Dice):
    """Nothing that needs luck comes off. It notes the rules that rolled."""

    def __init__(self) -> None:
        super().__init__("")
        self.rolled: set[object] = set()

    def at(self, turn: int, step: str) -> Dice:
        return self

    def roll(self, faces: int, *purpose: object) -> int:
        self.rolled.add(purpose[0])
        return faces

    def lot(self, *purpose: object) -> int:
        return Dice("").lot(*purpose)


def preview(view: View, orders: Sequence[Order], authority: Authority) -> Preview:
    """`authority` says whose units to warn of when they have no order."""
    if view.step in ("battles", "over"):
        return Preview({}, (), ())
    dice = _NoLuck()
    state, events = engine.resolve(engine.assume(view), {view.side: orders}, dice)
    lines = [line for line in report(events, view.side) if not line.minor]
    own = {id: unit.hex for id, unit in state.units.items() if unit.side == view.side}
    warnings = (
        *(Caution("refused", *_gist(line)) for line in lines if line.kind == "refused"),
        *_blocked(state, lines),
        *_out_of_supply(view, state, lines),
        *_long_odds(view, state),
        *_idle(view, engine.offers(view, authority, orders), orders),
    )
    told = (
        line
        for line in lines
        if (line.unit or line.kind == "battle")
        and line.kind != "refused"
        and line.rule not in dice.rolled
    )
    ends = {id: hex for id, hex in own.items() if id not in view.units or view.units[id].hex != hex}
    return Preview(ends, warnings, tuple(told))


def subject_of(offer: Offer) -> str:
    """What the offer is for: its unit, or else the slot of its air mission."""
    if offer.unit:
        return offer.unit
    empty = {blank.name: "" if blank.shape == "hex" else () for blank in offer.blanks}
    order: Order = msgspec.convert({"kind": offer.kind, **offer.given, **empty}, Order)
    return order.slot


def undecided(offers: Iterable[Offer], orders: Iterable[Order]) -> set[str]:
    """The units and air missions that have a real choice to make, and no order."""
    ordered = {
        order.unit if isinstance(order, UnitOrder) else order.slot
        for order in orders
        if not isinstance(order, SideOrder)
    }
    return {subject_of(offer) for offer in offers if not offer.routine} - ordered


def name_of(view: View, subject: str) -> str:
    unit = view.units.get(UnitId(subject))
    return unit.name if unit else subject.replace(":", " ").capitalize()


def _gist(line: Line) -> tuple[str, str, UnitId | None, Hex | None]:
    return line.rule, line.text, line.unit, line.hex


def _blocked(state: State, lines: Sequence[Line]) -> Iterator[Caution]:
    """A wait is no matter if the unit gets there all the same."""
    waits = {line.unit: line for line in lines if line.kind == "waited"}
    for line in lines:
        if line.kind == "stopped" and line.rule in ("MV-3", "MV-9") and line.unit in waits:
            wait = waits.pop(line.unit)
            end = f" It got no farther than {state.board.named(line.hex)}." if line.hex else ""
            yield Caution("blocked", wait.rule, wait.text + end, line.unit, line.hex)


def _out_of_supply(view: View, state: State, lines: Sequence[Line]) -> Iterator[Caution]:
    supplied = supply.supplied_hexes(state, view.side)
    for unit in state.units.values():
        if unit.side == view.side and unit.hex not in supplied:
            text = f"{unit.name} would have no supply line in {state.board.named(unit.hex)}."
            yield Caution("supply", "SU-2", text, unit.id, unit.hex)
    for line in lines:
        if line.kind == "surrendered" and line.rule == "SU-4":
            yield Caution("supply", *_gist(line))


def _long_odds(view: View, state: State) -> Iterator[Caution]:
    # The stand-ins of the assumed state have no elements to count, so the contacts are kept.
    ahead = msgspec.structs.replace(engine.observe(state, view.side), contacts=view.contacts)
    for battle in state.battles.values():
        if battle.attacker != view.side or battle.hex not in view.contacts:
            continue
        known = ahead.battles[battle.hex]
        if auto.chance(ahead, known).wins < LONG_ODDS:
            odds, place = auto.odds(ahead, known), state.board.named(battle.hex)
            for unit in (state.units[id] for id in battle.assault):
                text = f"{unit.name} would attack {place} with a {odds.low}–{odds.high}% chance."
                yield Caution("odds", "AU-9", text, unit.id, battle.hex)


def _idle(view: View, offers: Sequence[Offer], orders: Sequence[Order]) -> Iterator[Caution]:
    for subject in sorted(undecided(offers, orders)):
        unit = view.units.get(UnitId(subject))
        text = f"{name_of(view, subject)} has no order."
        yield Caution("idle", "", text, subject, unit.hex if unit else None)
