"""Which sides have a unit near each hex, worked out for the whole map at once."""

from collections.abc import Iterable

from engine.model.base import Side
from engine.model.hexes import Hex
from engine.rules.table import Table


class Nearness:
    """The map is one long number, with a byte for each hex and in it a bit for each side.

    Shifting that number spreads every unit's mark to the hexes around it.
    """

    def __init__(self, table: Table) -> None:
        self._cells = cells = table.board.cells
        self._stride = table.board.stride
        self._bits = bits = {side: 1 << place for place, side in enumerate(table.sides)}
        marks = bytearray(table.board.data.columns * self._stride)
        self._held: dict[Side, list[Hex]] = {side: [] for side in bits}
        for hex, unit in table.at.items():
            marks[cells[hex]] = bits[unit.side]
            self._held[unit.side].append(hex)
        self._spread = int.from_bytes(marks, "little")
        self._by_radius = [bytes(marks)]

    def among(self, hexes: Iterable[Hex], side: Side, radius: int) -> list[Hex]:
        """Those that are at most `radius` from one of the side's units."""
        marks, cells, bit = self._marks(radius), self._cells, self._bits[side]
        return [hex for hex in hexes if marks[cells[hex]] & bit]

    def enemies(self, side: Side, radius: int) -> list[Hex]:
        """The hexes of the other side's units that are at most `radius` from one of its own."""
        (hexes,) = (held for other, held in self._held.items() if other != side)
        return self.among(hexes, side, radius)

    def is_near(self, hex: Hex, side: Side, radius: int) -> bool:
        return bool(self._marks(radius)[self._cells[hex]] & self._bits[side])

    def _marks(self, radius: int) -> bytes:
        while len(self._by_radius) <= radius:
            marks = self._spread
            for step in (1, self._stride - 1, self._stride):
                self._spread |= marks << 8 * step | marks >> 8 * step
            length = len(self._by_radius[-1]) + self._stride
            self._by_radius.append(self._spread.to_bytes(length, "little"))
        return self._by_radius[radius]
