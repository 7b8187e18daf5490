"""Movement (MV)."""
