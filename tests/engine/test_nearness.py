from random import Random
from types import SimpleNamespace

import pytest

from engine.model.board import Board, MapData
from engine.model.hexes import distance
from engine.rules.nearness import Nearness


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 30), (30, 1), (2, 17), (9, 8), (20, 15)])
def test_nearness_is_distance_on_a_map_of_any_shape(rows, columns):
    board, sides = Board(MapData("", rows, columns)), ("red", "blue")
    for seed in range(8):
        rng = Random(seed)
        at = {rng.choice(board.rim): SimpleNamespace(side=rng.choice(sides)) for _ in range(4)}
        nearness = Nearness(SimpleNamespace(board=board, sides=sides, at=at))
        for side in sides:
            own = [hex for hex, unit in at.items() if unit.side == side]
            for radius in range(7):
                near = [hex for hex in board if any(distance(hex, o) <= radius for o in own)]
                assert nearness.among(board, side, radius) == near
                assert set(nearness.enemies(side, radius)) == (at.keys() - own) & set(near)
