"""Hex maps: their files, their geometry and their rendering."""
