"""A player’s plain pages, which need no JavaScript."""
