"""Roads and rivers as whole lines, cut at the map's edge."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

import shapely
from shapely import LineString

from maps.geojson.features import Feature
from maps.geometry import Box, Point
from maps.imported import OFF_MAP, Notes

_TOLERANCE = 0.01


class Way(NamedTuple):
    """All the features of one road or river. OpenStreetMap cuts each into many."""

    first: Feature
    lines: list[LineString]

    @property
    def length(self) -> float:
        return sum(line.length for line in self.lines)


def ways_of(
    features: Iterable[Feature], same: Callable[[Feature], Hashable], box: Box, notes: Notes
) -> list[Way]:
    ways: dict[Hashable, Way] = {}
    for feature in features:
        if feature.form != "line":
            notes.left_out("since a road or river must be a line", feature.label)
        elif lines := _lines(shapely.clip_by_rect(LineString(feature.rings[0]), *box)):
            ways.setdefault(same(feature), Way(feature, [])).lines.extend(lines)
        else:
            notes.left_out(OFF_MAP, feature.label)
    return [way._replace(lines=_joined(way.lines)) for way in ways.values()]


def points_of(geometry: shapely.Geometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(geometry).tolist()]


def _joined(lines: list[LineString]) -> list[LineString]:
    whole = shapely.line_merge(shapely.MultiLineString(lines)) if lines[1:] else lines[0]
    return _lines(shapely.simplify(whole, _TOLERANCE, preserve_topology=False))


def _lines(geometry: shapely.Geometry) -> list[LineString]:
    parts = shapely.get_parts(geometry)
    return [part for part in parts if isinstance(part, LineString) and part.length]
