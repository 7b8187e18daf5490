"""The map as a planner sees it: what each step costs, and how far a goal is from everywhere."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from engine.model.base import CommandId, Side, UnitId
from engine.model.board import Board
from engine.model.forces import Profile, Unit
from engine.model.hexes import Hex, Hexside, hexes_of
from engine.model.settings import MovementRules, Rules
from engine.model.view import View
from engine.rules.terrain import Going

Steps = Mapping[Hex, tuple[tuple[Hex, int], ...]]

FAR = 10_000
BRIDGING = 14
"""What a plan allows, in movement points, for rebuilding a fallen bridge."""
DRY_CROSSING = 12
"""And for crossing a river where supply cannot follow (SU-3)."""
_MARGIN = 4


class Gait(NamedTuple):
    """All that a unit's costs depend on (MV-2)."""

    motorized: bool
    wades: bool

    @classmethod
    def of(cls, unit: Unit) -> "Gait":
        return cls(unit.profile.mechanized or unit.kind == "artillery", unit.wades)

    def sample(self) -> Unit:
        profile = Profile(mechanized=self.motorized, vehicles=int(not self.wades))
        return Unit(
            UnitId(""), Side(""), "", "infantry", CommandId(""), Hex(""), (), profile=profile
        )


WHEELS, FEET = Gait(motorized=True, wades=False), Gait(motorized=False, wades=True)


class Field(NamedTuple):
    """The cost from each hex to the nearest goal, and the next hex on the way there."""

    cost: dict[Hex, int]
    onward: dict[Hex, Hex]

    def way_from(self, hex: Hex) -> Iterator[Hex]:
        while hex in self.onward:
            hex = self.onward[hex]
            yield hex


class Ground:
    def __init__(self, view: View) -> None:
        self._view = view
        self._map = view.board, view.rules.movement, view.bridges
        self._steps: dict[Gait, Steps] = {}

    def steps(self, gait: Gait) -> Steps:
        """Out of each hex, as the engine will charge them this turn."""
        if gait not in self._steps:
            view, steps = self._view, _steps(*self._map, gait)
            near = [hex for struck in view.interdicted for hex in view.board.neighbors[struck]]
            changed = _priced(view.board, Going.of(view), gait, near)
            self._steps[gait] = {**steps, **changed} if changed else steps
        return self._steps[gait]

    def field(
        self,
        gait: Gait,
        goals: Iterable[Hex],
        tolls: Mapping[Hex, int],
        *,
        bridging: bool = False,
        as_far_as: Hex | None = None,
    ) -> Field:
        """`tolls` are added for entering a hex. `bridging` counts on fallen bridges being rebuilt.

        This is Dijkstra's search. A campaign makes thousands, and networkx takes thrice as long.
        """
        into = _steps_into(*self._map, gait, bridging)
        cost = dict.fromkeys(goals, 0)
        onward: dict[Hex, Hex] = {}
        queue, limit = sorted((0, hex) for hex in cost), FAR
        while queue:
            paid, hex = heappop(queue)
            if paid > limit:
                break
            if paid > cost[hex]:
                continue
            if hex == as_far_as:
                limit = paid + _MARGIN
            paid += tolls.get(hex, 0)
            for near, step in into[hex]:
                if paid + step < cost.get(near, FAR):
                    cost[near], onward[near] = paid + step, hex
                    heappush(queue, (paid + step, near))
        return Field(cost, onward)


def _priced(board: Board, going: Going, gait: Gait, hexes: Iterable[Hex]) -> Steps:
    unit = gait.sample()
    near = board.neighbors
    return _compact({a: {b: n for b in near[a] if (n := going.cost(unit, a, b))} for a in hexes})


def _compact(costs: Mapping[Hex, Mapping[Hex, int]]) -> Steps:
    """Most ways into a hex cost the same, so equal pairs are one object."""
    pairs: dict[tuple[Hex, int], tuple[Hex, int]] = {}
    return {
        hex: tuple(pairs.setdefault(pair, pair) for pair in steps.items())
        for hex, steps in costs.items()
    }


@lru_cache(maxsize=12)
def _steps(board: Board, rules: MovementRules, bridges: tuple[Hexside, ...], gait: Gait) -> Steps:
    return _priced(board, Going(board, Rules(movement=rules), bridges, ()), gait, board)


@lru_cache(maxsize=12)
def _steps_into(
    board: Board, rules: MovementRules, bridges: tuple[Hexside, ...], gait: Gait, bridging: bool
) -> Steps:
    into: dict[Hex, dict[Hex, int]] = {hex: {} for hex in board}
    for a, steps in _steps(board, rules, bridges, gait).items():
        for b, cost in steps:
            into[b][a] = cost
    if bridging:
        supply_bridges = board.supply_crossings.intersection(bridges)
        fallen = {bridge.hexside for bridge in board.data.bridges}.difference(bridges)
        for side, river in board.rivers.items():
            for a, b in (hexes_of(side), hexes_of(side)[::-1]):
                if a in into[b] and river.bars_supply and side not in supply_bridges:
                    into[b][a] += DRY_CROSSING
                if side in fallen:
                    into[b][a] = min(into[b].get(a, FAR), BRIDGING)
    return _compact(into)
