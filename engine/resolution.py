"""One step, from sealed orders to the opening of the next (TN-1, TN-2)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine.dice import Dice
from engine.model.base import Side
from engine.model.battles import Result
from engine.model.events import Event
from engine.model.hexes import Hex
from engine.model.offers import Refused
from engine.model.orders import Order, UnitOrder
from engine.model.rulings import Ruling
from engine.model.settings import Rules
from engine.model.state import State, Step
from engine.orders import validate
from engine.rules import (
    air,
    amendments,
    artillery,
    breakthrough,
    engineers,
    missions,
    pursuit,
    reserves,
    retreats,
    rulings,
    sight,
    strikes,
    supply,
    turns,
)
from engine.rules.movement import step as movement
from engine.rules.organization import step as organization
from engine.rules.results import step as battles
from engine.rules.table import Table
from engine.views import observe


class Resolution(NamedTuple):
    state: State
    events: tuple[Event, ...]


def resolve(
    state: State,
    orders: Mapping[Side, Iterable[Order]],
    dice: Dice,
    *,
    results: Mapping[Hex, Result] | None = None,
    strike: strikes.Striker | None = None,
    amended: Rules | None = None,
) -> Resolution:
    """A refused order counts as none, and its side is told why.

    If this step ends the turn, the next is played under the rules `amended` (PL-5).
    Raises Refused if the campaign is over, or if the `battles` step lacks a fitting result.
    """
    table = Table(state, dice)
    by_side = {side: _accepted(table, side, orders.get(side, ())) for side in table.sides}
    accepted = [order for side in table.sides for order in by_side[side]]
    organization.abandon(table, accepted)
    engineers.emplace(table, accepted)
    match state.step:
        case "organization":
            organization.run(table, accepted)
            retreats.retreat_again(table)
            supply.trace(table, table.sides)
            open_step(table, "air" if state.now.weather == "clear" else "movement")
        case "air":
            air.fly(table, by_side)
            open_step(table, "movement")
        case "movement":
            movement.run(table, accepted)
            open_step(table, "missions")
        case "missions":
            _missions(table, accepted, strike)
        case "commitment":
            pursuit.run(table, accepted)
            reserves.commit(table, accepted)
            missions.report_battles(table)
            _fix_battles(table, strike)
        case "battles":
            battles.run(table, results or {})
            _open_or_end_turn(table, "breakthrough", needed=bool(table.state.captures))
        case "breakthrough":
            breakthrough.run(table, accepted)
            _end_turn(table)
        case "over":
            raise Refused("TN-5", "The campaign is over.")
    if table.state.turn > state.turn:
        if amended is not None:
            amendments.enact(table, amended)
        open_step(table, "organization")
    return Resolution(table.freeze(), tuple(table.events))


def rule(state: State, ruling: Ruling) -> Resolution:
    """The same step, as the GM has corrected it. Raises Refused if that cannot be."""
    table = Table(state, Dice(""))
    rulings.apply(table, ruling)
    return Resolution(table.freeze(), tuple(table.events))


def open_step(table: Table, step: Step) -> None:
    table.change(step=step)
    match step:
        case "organization":
            turns.begin(table)
        case "air":
            air.begin(table)
        case "movement":
            movement.begin(table)
        case "over":
            turns.end_campaign(table)
    retreats.retreat_again(table)
    sight.look(table)
    sight.report_contacts(table)


def _accepted(table: Table, side: Side, orders: Iterable[Order]) -> Sequence[Order]:
    """Orders are checked against what the side knows (IN-3)."""
    orders = tuple(orders)
    if not orders:
        return ()
    view = observe(table.opening, side)
    checked = validate(view, orders)
    for refusal in checked.refusals:
        order, text = refusal.order, f"An order was refused. {refusal.reason}"
        own = order.unit if isinstance(order, UnitOrder) and order.unit in view.units else None
        hex = refusal.hex if refusal.hex in table.board else None
        table.tell(side, "refused", refusal.rule, text, unit=own, hex=hex)
    return checked.accepted


def _missions(table: Table, orders: Sequence[Order], strike: strikes.Striker | None) -> None:
    withdrew = missions.run(table, orders)
    missions.report_battles(table)
    artillery.fire(table, orders)
    if withdrew or table.state.battles:
        open_step(table, "commitment")
    else:
        _fix_battles(table, strike)


def _fix_battles(table: Table, strike: strikes.Striker | None) -> None:
    strikes.fix_battles(table, strike)
    _open_or_end_turn(table, "battles", needed=bool(table.state.battles))


def _open_or_end_turn(table: Table, step: Step, *, needed: bool) -> None:
    if needed:
        open_step(table, step)
    else:
        _end_turn(table)


def _end_turn(table: Table) -> None:
    retreats.retreat_again(table)
    sight.look(table)
    state = table.state
    if state.turn >= min(state.last_turn, len(state.turns) - 1):
        open_step(table, "over")
    else:
        table.change(turn=state.turn + 1)
