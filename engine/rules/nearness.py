"""Which sides have a unit near each hex, worked out for the whole map at once."""

import re
from collections.abc import Iterable, Sequence

from engine.model.base import Side
from engine.model.board import Board
from engine.model.hexes import Hex

_MARKED = re.compile(b"[^\0]")


class Nearness:
    """The map is one long number, with a byte for each hex and in it a bit for each side.

    Shifting that number spreads a side's marks to the hexes around them. So a pulse's sighting
    visits only the units that are seen, however many stand elsewhere.
    """

    def __init__(self, board: Board, sides: Sequence[Side]) -> None:
        self._cells, self._stride = board.cells, board.stride
        self._bits = {side: 1 << place for place, side in enumerate(sides)}
        self._marks = bytearray((board.data.columns + 1) * board.stride)
        self._hexes: dict[int, Hex] = {}
        self._spreads: list[int] = []
        self._by_radius: dict[int, bytes] = {}

    def mark(self, hex: Hex, side: Side | None) -> None:
        """One of the side's units now stands in the hex, or nobody does."""
        cell, bit = self._cells[hex], self._bits[side] if side else 0
        if self._marks[cell] != bit:
            self._marks[cell], self._hexes[cell] = bit, hex
            if self._spreads:
                self._spreads, self._by_radius = [], {}

    def next_to_enemy(self, hex: Hex, side: Side) -> bool:
        marks, cell, stride = self._marks, self._cells[hex], self._stride
        # Off the west edge the index is negative, and falls in the spare column at the end.
        west = marks[cell - stride] | marks[cell - stride + 1]
        east = marks[cell + stride] | marks[cell + stride - 1]
        return bool((west | east | marks[cell - 1] | marks[cell + 1]) & ~self._bits[side])

    def among(self, hexes: Iterable[Hex], side: Side, radius: int) -> list[Hex]:
        """Those that are at most `radius` from one of the side's units."""
        marks, cells, bit = self._near(radius), self._cells, self._bits[side]
        return [hex for hex in hexes if marks[cells[hex]] & bit]

    def is_near(self, hex: Hex, side: Side, radius: int) -> bool:
        return bool(self._near(radius)[self._cells[hex]] & self._bits[side])

    def enemies(self, side: Side, radius: int) -> list[Hex]:
        """The hexes of the other side's units that are at most `radius` from one of its own."""
        near = self._spread(radius)
        # Move the side's bit into the other's place, where it meets the other's units.
        seen = (near << 1 if self._bits[side] == 1 else near >> 1) & self._spread(0)
        marks = seen.to_bytes(len(self._marks), "little")
        return [self._hexes[found.start()] for found in _MARKED.finditer(marks)]

    def _near(self, radius: int) -> bytes:
        if radius not in self._by_radius:
            length = len(self._marks) + radius * self._stride
            self._by_radius[radius] = self._spread(radius).to_bytes(length, "little")
        return self._by_radius[radius]

    def _spread(self, radius: int) -> int:
        spreads = self._spreads = self._spreads or [int.from_bytes(self._marks, "little")]
        while len(spreads) <= radius:
            wider = marks = spreads[-1]
            for step in (1, self._stride - 1, self._stride):
                wider |= marks << 8 * step | marks >> 8 * step
            spreads.append(wider)
        return spreads[radius]
