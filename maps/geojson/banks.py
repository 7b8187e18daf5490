"""The rivers' true lines, which tell what lies on which bank."""

from collections import Counter
from itertools import pairwise

import shapely
from shapely import LineString

from maps import lattice
from maps.geojson.lines import Way, points_of
from maps.geometry import Point
from maps.lattice import Extent, Node

_MIDSTREAM = 0.02
"""A place this near a river's line may go on either bank."""


def bars_supply(way: Way) -> bool:
    return way.first.says("bars_supply", way.first.meaning.main)


class Banks:
    def __init__(self, rivers: list[Way]) -> None:
        self._rivers = rivers
        reaches = [
            (i, pair)
            for i, river in enumerate(rivers)
            for line in river.lines
            for pair in pairwise(points_of(line))
        ]
        self._owners = [i for i, _ in reaches]
        self._reaches = [pair for _, pair in reaches]
        self._tree = shapely.STRtree([LineString(pair) for pair in self._reaches])

    def is_near_another(self, point: Point, river: Way, distance: float) -> bool:
        return any(self._rivers[i] is not river for i in self._near(point, distance))

    def between(self, a: Point, b: Point) -> list[Way]:
        """The rivers that have `b` on the far bank from `a`."""
        found = self._tree.query(LineString([a, b])).tolist()
        crossed = Counter(self._owners[i] for i in found if _cross(a, b, *self._reaches[i]))
        odd = {i for i, times in crossed.items() if times % 2}
        afloat = self._near(a, _MIDSTREAM) if odd else set()
        return [self._rivers[i] for i in odd - afloat]

    def crossings(self, line: list[Point]) -> list[Point]:
        """Where a line meets any river."""
        path = LineString(line)
        met = self._tree.geometries.take(self._tree.query(path, "dwithin", _MIDSTREAM))
        return [points_of(link)[0] for link in shapely.shortest_line(met, path)]

    def hex_for(self, point: Point, extent: Extent) -> Node:
        """The nearest hex on the point's own bank. Failing that, of the great rivers at least."""
        nearest = lattice.nearest_centre(point)
        around = filter(extent.holds, [nearest, *lattice.next_centres(nearest)])
        ranked: list[tuple[int, int, int, Node]] = []
        for centre in sorted(around, key=lambda centre: lattice.away(centre, point)):
            rivers = self.between(point, lattice.point_of(centre))
            if not rivers:
                return centre
            ranked.append((sum(map(bars_supply, rivers)), len(rivers), len(ranked), centre))
        return min(ranked)[-1]

    def _near(self, point: Point, distance: float) -> set[int]:
        found = self._tree.query(shapely.Point(point), "dwithin", distance)
        return {self._owners[i] for i in found.tolist()}


def _cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """A vertex that lies exactly on the other line counts for one of its two reaches only."""
    return _is_left(a, b, c) != _is_left(a, b, d) and _is_left(c, d, a) != _is_left(c, d, b)


def _is_left(a: Point, b: Point, point: Point) -> bool:
    return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])
