"""A second, naive reading of the base rules, which shares no code with the engine.

It takes a case as plain lists and dicts. This module has the map, the units, zones of control,
sight, supply and retreats; `steps` has movement and battles.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

ROWS, COLUMNS = "ABCDEFGHI", range(1, 13)
HEXES = [f"{row}{column}" for row in ROWS for column in COLUMNS]
SOURCE_COLUMN = {"us": 1, "german": 12}
FIXED_STRENGTH = {"tank": 1500, "tank-platoon": 500, "recon": 450, "artillery": 270, "guns": 360}


class NeedsADieError(Exception):
    """Only a die could settle the position."""


def place(hex):
    return ROWS.index(hex[0]), int(hex[1:])


@cache
def around(hex):
    """Hexes touch if their centres are one hex apart."""

    def centre(hex):
        row, column = place(hex)
        return column * math.sqrt(3) / 2, row + (0.5 if column % 2 == 0 else 0)

    return [other for other in HEXES if math.isclose(math.dist(centre(hex), centre(other)), 1)]


@cache
def _gaps_from(start):
    gaps, queue = {start: 0}, [start]
    for hex in queue:
        for near in around(hex):
            if near not in gaps:
                gaps[near] = gaps[hex] + 1
                queue.append(near)
    return gaps


def gap(a, b):
    return _gaps_from(a)[b]


@dataclass(eq=False)
class Counter:
    name: str
    side: str
    type: str
    hex: str | None
    squads: int = 9
    supply: str = "full"
    withdrawn: bool = False

    @property
    def infantry(self):
        return self.type in ("rifle", "motor")

    @property
    def detachment(self):
        return self.squads < 3 if self.infantry else self.type == "tank-platoon"

    @property
    def has_zoc(self):
        return not (self.detachment or self.withdrawn or self.type in ("artillery", "guns"))

    @property
    def allowance(self):
        return 6 if self.type in ("rifle", "artillery") else 12

    @property
    def strength(self):
        if not self.infantry:
            return FIXED_STRENGTH[self.type]
        trucks = 1 + 2 * (self.squads // 3) + bool(self.squads % 3)
        return 20 + 30 * self.squads + 10 * trucks * (self.type == "motor")

    @property
    def seniority(self):
        return -self.strength, place(self.hex)


class World:
    def __init__(self, case):
        self.map = map = case.get("map", {})
        self.roads = {frozenset(pair) for road in map.get("roads", []) for pair in pairwise(road)}
        self.bridges = {
            frozenset(bridge["between"]): bridge.get("supply", False)
            for bridge in map.get("bridges", [])
            if bridge.get("standing", True)
        }
        self.everyone = {name: Counter(name, **unit) for name, unit in case["units"].items()}
        self.advancing = {}

    @property
    def units(self):
        return [unit for unit in self.everyone.values() if unit.hex]

    def at(self, hex):
        return next((unit for unit in self.units if unit.hex == hex), None)

    def enemies(self, side):
        """Each with its hex. One that will advance is listed twice."""
        standing = [(unit.hex, unit) for unit in self.units] + list(self.advancing.items())
        return [(hex, unit) for hex, unit in standing if unit.side != side]

    def in_zoc(self, side, hex, but_for=None):
        return any(
            hex == held or (unit.has_zoc and held != but_for and gap(hex, held) == 1)
            for held, unit in self.enemies(side)
        )

    def river(self, a, b):
        bank = self.map.get("river", {}).get("east_of")
        return bank is not None and {place(a)[1], place(b)[1]} == {bank, bank + 1}

    def ford(self, a, b):
        return self.river(a, b) and frozenset((a, b)) not in self.bridges

    def barred(self, unit, a, b):
        return self.ford(a, b) and unit.type != "rifle"

    def cost(self, unit, a, b):
        foot, hindered = unit.type == "rifle", b in self.map.get("interdicted", [])
        if frozenset((a, b)) in self.roads and not self.ford(a, b) and not hindered:
            return 1
        cost = (3 if foot else 6) if b in self.map.get("heavy", []) else (2 if foot else 3)
        cost += (1 if foot else 2) * (b in self.map.get("ridge", []))
        return cost + 2 * self.ford(a, b) + (hindered and not any(b in r for r in self.roads))

    def is_route(self, unit, route):
        steps = list(pairwise([unit.hex, *route]))
        return all(b in around(a) and not self.barred(unit, a, b) for a, b in steps)

    def sees(self, side):
        own = [unit.hex for unit in self.units if unit.side == side]
        nearest = {hex: min((gap(hex, o) for o in own), default=9) for hex, _ in self.enemies(side)}
        return {hex: "identified" if n == 1 else "detected" for hex, n in nearest.items() if n <= 2}

    def has_supply_line(self, unit):
        def is_clear(a, b):
            if self.river(a, b) and self.map["river"]["name"] == "Our":
                return self.bridges.get(frozenset((a, b))) and self.is_open(unit, b)
            return self.is_open(unit, b)

        reached = {unit.hex}
        for _ in range(4):
            reached |= {b for a in reached for b in around(a) if is_clear(a, b)}
        line = list(reached)
        for a in line:
            roads = [b for b in around(a) if frozenset((a, b)) in self.roads and b not in line]
            line += [b for b in roads if is_clear(a, b) and not self.ford(a, b)]
        return any(place(hex)[1] == SOURCE_COLUMN[unit.side] for hex in line)

    def has_friend(self, unit, hex):
        holder = self.at(hex) or self.advancing.get(hex)
        return holder not in (None, unit) and holder.side == unit.side

    def is_open(self, unit, hex, but_for=None):
        holder = self.at(hex)
        if holder not in (None, unit):
            return holder.side == unit.side
        return self.has_friend(unit, hex) or not self.in_zoc(unit.side, hex, but_for)

    def retreat(self, unit, start=None):
        start, unit.withdrawn = start or unit.hex, True
        refuges = self._refuges(unit, start)
        if not refuges and unit.type == "motor":
            unit.type = "rifle"
            refuges = self._refuges(unit, start)
        known = {
            hex
            for hex, _ in self.enemies(unit.side)
            if any(gap(hex, near) <= 2 for near in (start, *refuges))
        }

        def rank(hex):
            gaps = [gap(hex, enemy) for enemy in known] or [0]
            home = abs(place(hex)[1] - SOURCE_COLUMN[unit.side])
            return -min(gaps), -sum(gaps), home, place(hex)

        unit.hex = min(refuges, key=rank, default=None)

    def retreat_again(self):
        for unit in sorted(self.units, key=lambda unit: unit.seniority):
            if unit.withdrawn and self.in_zoc(unit.side, unit.hex):
                self.retreat(unit)

    def _refuges(self, unit, start):
        """Found by improving the (friends, steps) of every hex until nothing changes."""
        efforts, queue = {start: (0, 0)}, [start]
        for a in queue:
            but_for = a if a == start and a in self.advancing else None
            for b in around(a):
                effort = efforts[a][0] + self.has_friend(unit, b), efforts[a][1] + 1
                passable = self.is_open(unit, b, but_for) and not self.barred(unit, a, b)
                if passable and effort < efforts.get(b, (math.inf,)):
                    efforts[b] = effort
                    queue.append(b)
        free = {
            hex: effort
            for hex, effort in efforts.items()
            if hex != start and not self.has_friend(unit, hex) and not self.in_zoc(unit.side, hex)
        }
        return [hex for hex, effort in free.items() if effort == min(free.values())]
