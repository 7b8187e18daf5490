"""A first map from GeoJSON, and any map as GeoJSON. `docs/map.md` gives the format.

This package loads shapely, so the web process imports it only when a file comes.
"""

from maps.geojson.building import map_from_geojson
from maps.geojson.grid import Options
from maps.geojson.snapped import geojson_text

__all__ = ["Options", "geojson_text", "map_from_geojson"]
