"""A side's orders, played out by the real engine against an enemy who holds still."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

import msgspec

import engine
from engine.dice import Dice
from engine.model.base import UnitId, Value, digest_of
from engine.model.battles import Battle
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

_orders: msgspec.json.Decoder[Order] = msgspec.json.Decoder(Order)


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


def preview(
    view: View, orders: Sequence[Order], authority: Authority, *, odds: bool = True
) -> Preview:
    """`authority` says whose units to warn of when they have no order."""
    return Rehearsal(view, orders).preview(authority, odds=odds)


class Rehearsal:
    """The orders, played out once. Weighing an attack takes longer than all the rest."""

    def __init__(self, view: View, orders: Sequence[Order]) -> None:
        self._view, self._orders, self._dice = view, orders, _NoLuck()
        self._state, self._lines = engine.assume(view), list[Line]()
        self._idle = view.step in ("battles", "over")
        if not self._idle:
            self._state, events = engine.resolve(self._state, {view.side: orders}, self._dice)
            self._lines = [line for line in report(events, view.side) if not line.minor]

    def preview(self, authority: Authority, *, odds: bool = True) -> Preview:
        view, state, lines = self._view, self._state, self._lines
        if self._idle:
            return Preview({}, (), ())
        warnings = (
            *(Caution("refused", *_gist(line)) for line in lines if line.kind == "refused"),
            *_blocked(state, lines),
            *_out_of_supply(view, state, lines),
            *(caution for hex in self.attacks if odds for caution in self.long_odds(hex)),
            *_unordered(view, authority, self._orders),
        )
        return Preview(self._ends(), warnings, tuple(filter(self._is_sure, lines)))

    @cached_property
    def attacks(self) -> dict[Hex, str]:
        """The hexes that it would attack, each with a hash of the force that it would bring."""
        view, battles = self._view, () if self._idle else self._state.battles.values()
        return {
            battle.hex: self._hash_of(battle)
            for battle in battles
            if battle.attacker == view.side and battle.hex in view.contacts
        }

    def long_odds(self, hex: Hex) -> list[Caution]:
        """A warning for each unit that would attack the hex, unless its chance is fair."""
        if hex not in self.attacks:
            return []
        view, state = self._view, self._state
        # The stand-ins of the assumed state have no elements to count, so the contacts are kept.
        ahead = msgspec.structs.replace(engine.observe(state, view.side), contacts=view.contacts)
        if auto.chance(ahead, ahead.battles[hex]).wins >= LONG_ODDS:
            return []
        odds = auto.odds(ahead, ahead.battles[hex])
        text = f"would attack {state.board.named(hex)} with a {odds.low}–{odds.high}% chance."
        attackers = (state.units[id] for id in state.battles[hex].assault)
        return [Caution("odds", "AU-9", f"{unit.name} {text}", unit.id, hex) for unit in attackers]

    def _hash_of(self, battle: Battle) -> str:
        force = battle.forces[self._view.side]
        units = [self._state.units[id] for id in force.units]
        return digest_of((battle.hex, battle.type, battle.assault, force, units))

    def _ends(self) -> dict[UnitId, Hex]:
        starts = {id: unit.hex for id, unit in self._view.units.items()}
        own = (unit for unit in self._state.units.values() if unit.side == self._view.side)
        return {unit.id: unit.hex for unit in own if unit.hex != starts.get(unit.id)}

    def _is_sure(self, line: Line) -> bool:
        """It tells of one of the side's units or battles, and no die had a say in it."""
        concerns_us = bool(line.unit) or line.kind == "battle"
        return concerns_us and line.kind != "refused" and line.rule not in self._dice.rolled


def subject_of(offer: Offer) -> str:
    """What the offer is for: its unit, or else the slot of its air mission."""
    if offer.unit:
        return offer.unit
    empty = {blank.name: "" if blank.shape == "hex" else () for blank in offer.blanks}
    return _orders.decode(msgspec.json.encode({"kind": offer.kind, **offer.given, **empty})).slot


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


def _unordered(view: View, authority: Authority, orders: Sequence[Order]) -> Iterator[Caution]:
    offers = engine.each_offer(view, authority, orders, routine=False)
    for subject in sorted(undecided(offers, orders)):
        unit = view.units.get(UnitId(subject))
        text = f"{name_of(view, subject)} has no order."
        yield Caution("idle", "", text, subject, unit.hex if unit else None)
