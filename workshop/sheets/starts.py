"""Where a unit of the Forces sheet starts, or when and where it arrives."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.scenario_files.roster import Row
from documents import DocumentError, fold
from engine.model.hexes import Hex, LabelError, parse_hex
from workshop.parts import NOWHERE, Parts, off_the_map
from workshop.sheets.record import Known, Record, Unique

_AT_THE_START = ("start", "at-start", "on-map", "setup", "0")


class Starts:
    def __init__(self, parts: Parts, kept: Sequence[Row]) -> None:
        self._map, self._calendar = parts.map, parts.calendar
        entries = parts.scenario.entries
        self._entries = Known("entry", entries, [(hex, id) for id, hex in entries.items()])
        self._kept = {row.hex: row.name for row in kept if row.hex}
        self._hexes = Unique("{value} already holds the unit in {place} (UN-2)")

    def place(self, record: Record, row: Row) -> Row:
        """What the sheet says of one way to start ends the other, if it has no column for that."""
        columns = record.header.columns
        hex, arrives, entry = self._hex(record), self._arrives(record), self._entry(record)
        if hex and (arrives or entry):
            record.fail("hex", "give either a hex, or the turn and entry of an arrival, not both")
        row = replace(
            row,
            hex=hex if "hex" in columns or arrives or entry else row.hex,
            arrives=arrives if "arrives" in columns or hex else row.arrives,
            entry=entry if "entry" in columns or hex else row.entry,
        )
        if row.hex in self._kept and row.side:
            record.fail("hex", f"{row.hex} already holds {self._kept[row.hex]} (UN-2)")
        if row.hex:
            self._hexes.claim(record, "hex", row.hex)
        return row

    def _hex(self, record: Record) -> Hex | None:
        if record.is_blank("hex"):
            return None
        try:
            hex = parse_hex(record.text("hex").replace(" ", "").replace("-", ""))
        except LabelError as error:
            record.fail("hex", str(error))
            return None
        if fault := off_the_map(self._map, hex):
            record.fail("hex", fault)
        return hex

    def _arrives(self, record: Record) -> str | None:
        if record.is_blank("arrives") or fold(text := record.text("arrives")) in _AT_THE_START:
            return None
        try:
            if self._calendar:
                self._calendar.number(text, NOWHERE)
        except DocumentError as error:
            record.fail("arrives", error.cause)
        return text

    def _entry(self, record: Record) -> str | None:
        text = record.text("entry")
        if record.is_blank("entry"):
            return self._entries.get(text)
        if not self._entries.ids:
            record.fail("entry", f"the map has no entries yet: put “{text[:40]}” on its edge first")
        return record.reference("entry", self._entries, text)
