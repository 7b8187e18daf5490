"""The shapes that stand for a map's terrain. They depend on the map alone, never on the zoom."""
