"""The screen on which players see the map and give their orders."""
