"""GeoJSON, for the studio's child process: it loads shapely, which the web process does without."""

from collections.abc import Mapping
from typing import Any

from engine.model.board import MapData
from maps.imported import Imported


def read(
    file: tuple[bytes, str], options: Mapping[str, Any], places: tuple[bytes, str] | None
) -> Imported:
    from maps.geojson import Options, map_from_geojson

    return map_from_geojson(*file, Options(**options), places)


def write(data: MapData) -> bytes:
    from maps.geojson import geojson_text

    return geojson_text(data).encode()
