"""Objectives that a side could not reach in time, even with nobody in its way."""

from collections import defaultdict
from collections.abc import Iterator

import networkx as nx

from engine.model.base import Side
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.state import State
from engine.rules.terrain import Going
from workshop.check.finding import Finding

_OFF_THE_MAP = Hex("")


def unreachable_objectives(state: State) -> Iterator[Finding]:
    for side, army in state.armies.items():
        wanted = [objective for objective in state.objectives if objective.holder != side]
        for starts in _alike(state, side):
            if wanted:
                reached = _reach(state, starts)
                wanted = [objective for objective in wanted if objective.hex not in reached]
        for objective in wanted if any(_starts(state, side)) else ():
            text = f"No unit of the {army.name} can reach {objective.name} by the last turn"
            yield Finding(f"{text}, even unopposed.", "objectives", objective.hex)


def _starts(state: State, side: Side) -> Iterator[tuple[int, Unit]]:
    yield from ((0, unit) for unit in state.units.values() if unit.side == side)
    yield from ((a.turn, a.unit) for a in state.schedule.arrivals if a.unit.side == side)


def _alike(state: State, side: Side) -> list[list[tuple[int, Unit]]]:
    """Its units, with their first turns, in groups that pay the same to move."""
    groups = defaultdict(list)
    for turn, unit in _starts(state, side):
        profile = unit.profile
        if profile.allowance and turn <= state.last_turn:
            way = profile.allowance, profile.mechanized, unit.wades, unit.kind == "artillery"
            groups[way].append((turn, unit))
    return list(groups.values())


def _reach(state: State, starts: list[tuple[int, Unit]]) -> set[Hex]:
    going, unit = Going.of(state), starts[0][1]
    allowance = unit.profile.allowance
    spent = {u.hex: turn * allowance for turn, u in sorted(starts, key=lambda start: -start[0])}
    graph = state.board.graph.copy()
    graph.add_edges_from((_OFF_THE_MAP, hex) for hex in spent)

    def cost(a: Hex, b: Hex, _: object) -> int | None:
        if _OFF_THE_MAP in (a, b):
            return spent.get(b)
        points = going.cost(unit, a, b)
        return points and min(points, allowance)  # MV-4

    budget = (state.last_turn + 1) * allowance
    return set(nx.single_source_dijkstra_path_length(graph, _OFF_THE_MAP, budget, cost))
