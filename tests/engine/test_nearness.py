from random import Random

import pytest

from engine.model.board import Board, MapData
from engine.model.hexes import distance
from engine.rules.nearness import Nearness

SIDES = ("red", "blue")


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 30), (30, 1), (2, 17), (9, 8), (20, 15)])
def test_nearness_is_distance_on_a_map_of_any_shape_as_units_come_and_go(rows, columns):
    board, rng = Board(MapData("", rows, columns)), Random(1)
    nearness, at = Nearness(board, SIDES), {}
    for _ in range(16):
        for hex in rng.choices([*board.rim, *list(at) * 4], k=2):
            at[hex] = rng.choice([*SIDES, None])
            nearness.mark(hex, at[hex])
        for side in SIDES:
            own = [hex for hex, holder in at.items() if holder == side]
            theirs = {hex for hex, holder in at.items() if holder not in (side, None)}
            for radius in rng.sample(range(7), 7):
                near = [hex for hex in board if any(distance(hex, o) <= radius for o in own)]
                assert nearness.among(board, side, radius) == near
                assert set(nearness.enemies(side, radius)) == theirs & set(near)
            for hex in board:
                touched = not theirs.isdisjoint(board.neighbors[hex])
                assert nearness.next_to_enemy(hex, side) == touched
