"""Hex maps to and from the Tiled map editor. `docs/map.md` gives the format."""

from maps.tiled.reading import read_tiled
from maps.tiled.writing import Form, tiled_files, tiled_zip

__all__ = ["Form", "read_tiled", "tiled_files", "tiled_zip"]
