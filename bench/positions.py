"""The positions and orders that are measured."""

from functools import cache
from pathlib import Path

import networkx as nx

import engine
from campaign.scenario_files import ScenarioFiles, read_scenario
from engine.dice import Dice
from engine.model.base import Side
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.orders import Move, Order
from engine.model.state import State
from engine.rules.terrain import Going

DICE = Dice("bench")
TURN = 12
"""Dawn, 19 December, when most units have arrived and the sides are in contact."""


@cache
def st_vith() -> ScenarioFiles:
    return read_scenario(Path(__file__).resolve().parent.parent / "fixtures" / "st-vith")


@cache
def mid_campaign() -> State:
    """A movement step, after everyone has marched about for three days."""
    state = engine.setup(st_vith().scenario)
    while (state.turn, state.step) != (TURN, "movement"):
        orders = marches(state) if state.step == "movement" else {}
        state = engine.resolve(state, orders, DICE).state
    return state


def marches(state: State) -> dict[Side, list[Order]]:
    """A full turn's march for every unit, each by its cheapest way to a goal of its own."""
    if state.step != "movement":
        raise ValueError(f"nobody marches in the {state.step} step")
    going, orders = Going.of(state), {side: list[Order]() for side in state.armies}
    for unit in state.units.values():
        orders[unit.side].append(Move(unit.id, _march(state, going, unit)))
    return {
        side: list(engine.validate(engine.observe(state, side), given).accepted)
        for side, given in orders.items()
    }


def _march(state: State, going: Going, unit: Unit) -> tuple[Hex, ...]:
    """Of the farthest hexes that it can reach, each turn's dice pick one."""
    graph, allowance = state.board.graph, unit.profile.allowance

    def cost(a: Hex, b: Hex, _: object) -> int | None:
        return going.cost(unit, a, b)

    costs = nx.single_source_dijkstra_path_length(graph, unit.hex, allowance, cost)
    goal = max(costs, key=lambda hex: (costs[hex], DICE.lot(state.turn, unit.id, hex)))
    return tuple(nx.dijkstra_path(graph, unit.hex, goal, cost)[1:])
