"""All that went into a step, kept so that anyone can run it again."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

import engine
from engine.dice import Dice
from engine.model.base import Side, Value
from engine.model.battles import Result
from engine.model.hexes import Hex
from engine.model.orders import Order
from engine.model.rulings import Ruling
from engine.model.settings import Rules
from engine.model.state import State
from tactics import auto


class Inputs(Value):
    """With the State of the step before, these give a snapshot's."""

    last_turn: int = 0
    orders: Mapping[Side, Sequence[Order]] = {}
    results: Mapping[Hex, Result] = {}
    amended: Rules | None = None
    rulings: tuple[Ruling, ...] = ()
    """Made since the step opened."""

    def resolve(self, state: State, dice: Dice) -> engine.Resolution:
        state, events = engine.resolve(
            replace(state, last_turn=self.last_turn),
            self.orders,
            dice,
            results=self.results,
            strike=auto.strike,
            amended=self.amended,
        )
        for ruling in self.rulings:
            state, more = engine.rule(state, ruling)
            events += more
        return engine.Resolution(state, events)
