"""What a feature is, by its `kind` or else by its OpenStreetMap tags."""

from collections.abc import Mapping
from typing import NamedTuple

from documents import fold
from maps.vocabulary import Kind, kinds_in, size_of, truth_of

Tags = Mapping[str, str]

_MAIN = {"main", "major", "motorway", "trunk", "primary"}
_OSM: dict[tuple[str, str], Kind] = {
    ("highway", "motorway"): "road",
    ("highway", "trunk"): "road",
    ("highway", "primary"): "road",
    ("highway", "secondary"): "road",
    ("highway", "tertiary"): "road",
    ("waterway", "river"): "river",
    ("waterway", "canal"): "river",
    ("natural", "wood"): "heavy woods",
    ("landuse", "forest"): "heavy woods",
    ("natural", "ridge"): "ridge",
    ("man-made", "bridge"): "bridge",
    ("place", "city"): "town",
    ("place", "town"): "town",
    ("place", "village"): "village",
    ("place", "hamlet"): "hamlet",
}
_MINOR: dict[tuple[str, str], Kind] = {
    ("highway", "unclassified"): "road",
    ("highway", "residential"): "road",
    ("highway", "road"): "road",
    ("highway", "track"): "road",
    ("waterway", "stream"): "river",
}
_KEYS = ("highway", "waterway", "place", "natural", "landuse", "man-made", "railway", "building")


class Meaning(NamedTuple):
    kind: Kind | None
    by: str
    """The tag that says so, or that might have."""
    main: bool = False
    minor: bool = False
    osm: bool = False


def meaning_of(tags: Tags) -> Meaning:
    said = tags.get("kind", "")
    if kinds := kinds_in(said):
        kind = kinds[0]
        if kind == "place":
            sizes = kinds_in(tags.get("size") or tags.get("class", ""))
            kind = size_of(sizes) or "village"
        main = fold(tags.get("class", "")) in _MAIN or bool(truth_of(tags.get("main")))
        return Meaning(kind, f"kind={said}", main)
    pairs = [(key, fold(tags[key]).removesuffix("-link")) for key in _KEYS if key in tags]
    for pair in pairs:
        if known := _OSM.get(pair) or _MINOR.get(pair):
            return Meaning(known, "=".join(pair), pair[1] in _MAIN, pair in _MINOR, osm=True)
    if is_bridge(tags) and not pairs:
        return Meaning("bridge", "bridge=yes", osm=True)
    by = f"kind={said}" if said else "=".join(pairs[0]) if pairs else "a feature with no kind"
    return Meaning(None, by)


def is_bridge(tags: Tags) -> bool:
    """OpenStreetMap also says `viaduct`, `movable` and the like."""
    return "bridge" in tags and truth_of(tags["bridge"]) is not False
