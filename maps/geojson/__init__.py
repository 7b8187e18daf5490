"""A first map from GeoJSON. `docs/map.md` gives the format.

This package loads shapely, so the web process imports it only when a file comes.
"""

from maps.geojson.building import map_from_geojson
from maps.geojson.grid import Options

__all__ = ["Options", "map_from_geojson"]
