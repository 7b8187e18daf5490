"""The features of a GeoJSON file (RFC 7946), checked, with their places still in degrees."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from documents import DocumentError, decode, fold
from maps.geojson.tags import Meaning, Tags, meaning_of
from maps.geometry import Point
from maps.imported import Notes
from maps.json_text import MAX_CREDIT, MAX_NAME, fit_text, json_values
from maps.vocabulary import truth_of

MAX_FEATURES = 20_000
MAX_PARTS = 50_000
CREDITS = ("credit", "attribution")

Form = Literal["point", "line", "area"]

_FORMS: dict[str, Form] = {"point": "point", "linestring": "line", "polygon": "area"}
_DEGREES = re.compile(r"CRS:?84|(4326|4258|4269|4979)$", re.IGNORECASE)
_OTHER_TAG = re.compile(r'"([\w:]{1,40})"=>"([^"]{0,200})"')
_REPROJECT = "save it as WGS 84 (EPSG:4326), with longitude before latitude"


class Feature(NamedTuple):
    """One point, line or area. A feature of several in the file gives several."""

    label: str
    tags: Tags
    meaning: Meaning
    form: Form
    rings: list[list[Point]]
    """An area's outline and then its holes; anything else has one."""

    @property
    def name(self) -> str:
        return self.tags.get("name", "")

    def says(self, key: str, default: bool = False) -> bool:
        truth = truth_of(self.tags.get(fold(key)))
        return default if truth is None else truth


class Source(NamedTuple):
    features: list[Feature]
    tags: Tags
    """The collection's own, such as its `name`."""
    grid: Any
    """What a file that was exported says of its grid."""


class _FeatureError(Exception):
    pass


def read_features(data: bytes, name: str, notes: Notes) -> Source:
    text = decode(data, name)
    if text.lstrip().startswith("<"):
        raise DocumentError(name, "is XML, such as KML, GPX or OSM; export it as GeoJSON")
    values = json_values(text, name)
    entries = [entry for value in values for entry in _entries(value, name)]
    if len(entries) > MAX_FEATURES:
        raise DocumentError(name, f"has more than {MAX_FEATURES:,} features")
    features: list[Feature] = []
    for number, entry in enumerate(entries, 1):
        for feature in _features(entry, number, name, notes):
            features.append(feature)
            if len(features) > MAX_PARTS:
                raise DocumentError(name, f"has more than {MAX_PARTS:,} points, lines and areas")
    head = values[0] if isinstance(values[0], dict) else {}
    return Source(features, _tags(head), head.get("grid"))


def _entries(value: Any, name: str) -> list[Any]:
    if isinstance(value, list):
        return value
    kind = str(value.get("type", "")).lower()
    if kind == "topology" or "elements" in value:
        other = "TopoJSON" if kind == "topology" else "Overpass's own JSON"
        raise DocumentError(name, f"is {other}; export it as GeoJSON")
    crs = value.get("crs")
    system = _tags(crs.get("properties")).get("name") if isinstance(crs, dict) else None
    if system and not _DEGREES.search(system):
        raise DocumentError(name, f"is in the coordinate system {system[:60]}; {_REPROJECT}")
    if "geometry" in value:
        return [value]
    if not isinstance(value.get("features"), list):
        raise DocumentError(name, "is not GeoJSON: it has no list of “features”")
    return list(value["features"])


def _features(entry: Any, number: int, name: str, notes: Notes) -> Iterator[Feature]:
    if not isinstance(entry, dict):
        raise DocumentError(name, f"feature {number} is not an object")
    tags = _tags(entry.get("properties"))
    label = f"feature {number}" + (f" “{tags['name'][:40]}”" if "name" in tags else "")
    meaning = meaning_of(tags)
    if meaning.kind is None:
        notes.left_out("as of no kind that the map shows", meaning.by)
        return
    found = False
    try:
        for form, rings in _parts(entry.get("geometry")):
            found = True
            yield Feature(label, tags, meaning, form, rings)
    except _FeatureError as error:
        raise DocumentError(name, f"{label} {error}") from error
    if not found:
        notes.left_out("as having no geometry", label)
    for key in ("main", "bars_supply", "carries_supply", "standing"):
        if fold(key) in tags and truth_of(tags[fold(key)]) is None:
            raise DocumentError(name, f"{label}: {key} must be true or false")


def _tags(properties: Any) -> dict[str, str]:
    """osmtogeojson may keep OpenStreetMap's under `tags`, and GDAL some under `other_tags`."""
    if not isinstance(properties, dict):
        return {}
    inner, other = properties.get("tags"), properties.get("other_tags")
    pairs = [
        *(inner.items() if isinstance(inner, dict) else ()),
        *(_OTHER_TAG.findall(other) if isinstance(other, str) else ()),
        *properties.items(),
    ]
    texts = (
        (fold(key), fit_text(str(value), MAX_CREDIT if key in CREDITS else MAX_NAME))
        for key, value in pairs
        if isinstance(value, str | int)
    )
    return {key: text for key, text in texts if text}


def _parts(geometry: Any) -> Iterator[tuple[Form, list[list[Point]]]]:
    waiting = [] if geometry is None else [geometry]
    while waiting:
        part = waiting.pop()
        kind = str(part.get("type")).strip().lower() if isinstance(part, dict) else ""
        if kind == "geometrycollection":
            waiting += reversed(_list(part.get("geometries")))
            continue
        form = _FORMS.get(kind.removeprefix("multi"))
        if form is None:
            raise _FeatureError("has a geometry that is no Point, LineString or Polygon")
        coordinates = _list(part.get("coordinates"))
        for each in coordinates if kind.startswith("multi") else [coordinates]:
            if _list(each):
                yield form, _rings(form, each)


def _rings(form: Form, coordinates: list[Any]) -> list[list[Point]]:
    if form == "point":
        return [[_position(coordinates)]]
    rings = coordinates if form == "area" else [coordinates]
    least = 3 if form == "area" else 2
    if any(len(_list(ring)) < least for ring in rings):
        raise _FeatureError(f"has a{'n' * (form == 'area')} {form} of fewer than {least} points")
    return [[_position(each) for each in ring] for ring in rings]


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise _FeatureError("has coordinates that do not suit its type of geometry")
    return value


def _position(value: Any) -> Point:
    try:
        east, north = map(float, _list(value)[:2])
    except (TypeError, ValueError, OverflowError) as error:
        raise _FeatureError("has a position that is not a longitude and a latitude") from error
    if not (abs(east) <= 360 and abs(north) <= 90):
        raise _FeatureError(f"is at {east:g}, {north:g}, which is not in degrees; {_REPROJECT}")
    return east, north
