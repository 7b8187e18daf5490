"""A battle's hex and its neighbors, and the edges by which a side comes and goes (BS-1)."""

from collections.abc import Iterable
from typing import get_args

from engine.model.board import Board
from engine.model.hexes import Hex, hex_at, position, touching
from engine.model.intel import Contact
from engine.model.sheets import Direction, Ground, Neighbor, Terrain
from engine.model.view import View

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)


def ground_of(board: Board, hex: Hex) -> Ground:
    terrain: Terrain = "heavy woods" if hex in board.heavy_woods else "moderate woods"
    if hex in board.settlements:
        town = any(place.hex == hex and place.size == "town" for place in board.data.places)
        terrain = "town" if town else "village"
    return Ground(hex, board.place_names.get(hex, ""), terrain, hex in board.ridge)


def directions_from(board: Board, hex: Hex) -> dict[Hex, Direction]:
    around = zip(touching(*position(hex)), DIRECTIONS, strict=True)
    return {hex_at(*at): way for at, way in around if hex_at(*at) in board}


def contact_in(view: View, hex: Hex) -> Contact | None:
    contact = view.contacts.get(hex)
    return contact if contact and contact.current else None


def neighbors_of(view: View, hex: Hex) -> tuple[Neighbor, ...]:
    board, banks = view.board, view.board.river_banks[hex]
    return tuple(
        Neighbor(
            direction=direction,
            ground=ground_of(board, near),
            road=near in board.roads.get(hex, ()),
            river=near in banks,
            bridge=near in banks and banks[near] in view.bridges,
            contact=contact_in(view, near),
        )
        for near, direction in directions_from(board, hex).items()
    )


def rear_edges(neighbors: Iterable[Neighbor]) -> set[Direction]:
    """For the side in the hex: the edges opposite the enemy, or else any that he has left open."""
    hostile = {DIRECTIONS.index(near.direction) for near in neighbors if near.contact}
    free = set(range(len(DIRECTIONS))) - hostile
    opposite = {(index + len(DIRECTIONS) // 2) % len(DIRECTIONS) for index in hostile}
    return {DIRECTIONS[index] for index in (free & opposite) or free}
