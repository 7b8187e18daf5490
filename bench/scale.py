"""Ten copies of St. Vith, one south of another, against one."""

import tracemalloc
from collections.abc import Iterable

from msgspec.structs import replace

import engine
from bench import positions
from bench.rows import Row, in_turn, seconds
from engine import codec
from engine.model.base import ElementId, PlatoonId, UnitId
from engine.model.board import MapData
from engine.model.forces import Unit
from engine.model.hexes import Hex, Hexside, hex_at, hexes_of, hexside, position
from engine.model.scenario import Scenario, Schedule
from engine.model.state import State

COPIES = 10
GOAL = 12
RUNS = 7


def measure() -> Row:
    small, large = _Turn(1), _Turn(COPIES)
    one, ten = in_turn(RUNS, lambda: seconds(small.play), lambda: seconds(large.play))
    time, memory = ten / one, large.memory() / small.memory()
    return Row(
        f"{COPIES} times the hexes and units: supply, movement, both views and storing",
        f"{ten * 1e3:.0f} ms",
        f"St. Vith: {one * 1e3:.0f} ms",
        f"{time:.1f}× time, {memory:.1f}× memory",
        f"{GOAL}×",
        max(time, memory) <= GOAL,
    )


class _Turn:
    def __init__(self, copies: int) -> None:
        self.scenario = _copied(copies)
        self.state = engine.setup(self.scenario)
        self.orders = positions.marches(engine.resolve(self.state, {}, positions.DICE).state)

    def play(self, state: State | None = None) -> None:
        state = engine.resolve(state or self.state, {}, positions.DICE).state
        state = engine.resolve(state, self.orders, positions.DICE).state
        codec.dump([state, *(engine.observe(state, side) for side in state.armies)])

    def memory(self) -> int:
        """The peak from the scenario on, so that the map's lookups count."""
        tracemalloc.start()
        self.play(engine.setup(self.scenario))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak


def _copied(copies: int) -> Scenario:
    scenario, units = positions.st_vith().scenario, positions.mid_campaign().units.values()
    shifts = [copy * scenario.map.rows for copy in range(copies)]
    last_row = copies * scenario.map.rows
    return replace(
        scenario,
        map=_copied_map(scenario.map, shifts),
        units=tuple(_copied_unit(unit, shift) for shift in shifts for unit in units),
        markers={
            side: (north, hex_at(last_row, position(south)[1]))
            for side, (north, south) in scenario.markers.items()
        },
        schedule=Schedule(),
        halts=(),
        restrictions=(),
    )


def _copied_map(one: MapData, shifts: list[int]) -> MapData:
    def south(hexes: Iterable[Hex], shift: int) -> tuple[Hex, ...]:
        return tuple(_south(hex, shift) for hex in hexes)

    def side(name: Hexside, shift: int) -> Hexside:
        return hexside(*south(hexes_of(name), shift))

    return replace(
        one,
        rows=one.rows * len(shifts),
        heavy_woods=tuple(hex for s in shifts for hex in south(one.heavy_woods, s)),
        ridge=tuple(hex for s in shifts for hex in south(one.ridge, s)),
        places=tuple(replace(p, hex=_south(p.hex, s)) for s in shifts for p in one.places),
        roads=tuple(replace(r, hexes=south(r.hexes, s)) for s in shifts for r in one.roads),
        rivers=tuple(
            replace(river, hexsides=tuple(side(name, s) for name in river.hexsides))
            for s in shifts
            for river in one.rivers
        ),
        bridges=tuple(replace(b, hexside=side(b.hexside, s)) for s in shifts for b in one.bridges),
    )


def _copied_unit(unit: Unit, shift: int) -> Unit:
    platoons = tuple(
        replace(
            platoon,
            id=PlatoonId(f"{platoon.id}+{shift}"),
            elements=tuple(replace(e, id=ElementId(f"{e.id}+{shift}")) for e in platoon.elements),
        )
        for platoon in unit.platoons
    )
    id = UnitId(f"{unit.id}+{shift}")
    return replace(unit, id=id, hex=_south(unit.hex, shift), platoons=platoons, supply="full")


def _south(hex: Hex, rows: int) -> Hex:
    row, column = position(hex)
    return hex_at(row + rows, column)
