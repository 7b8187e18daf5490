"""One row under a header, whose cells are read as values. A wrong cell is reported, not raised."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from campaign.scenario_files.source import MAX_ID, MAX_NAME, id_from
from documents import fold
from documents.tables import UNCOMPUTED, Dated, column_letters, whole_number
from workshop.sheets.remarks import Remark, Remarks

T = TypeVar("T")

BLANKS = {"", "-", "none", "(none)", "n/a", "na", "null"}
MAX_COUNT = 1_000

_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "x", "1", "ja", "wahr", "✓"), True),
    **dict.fromkeys(("no", "n", "false", "0", "nein", "falsch"), False),
}
_FAILED_FORMULA = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|N/A|BEZUG!|WERT!|NV)")
_MONTH = "(jan|feb|mar|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_LIKE_A_DATE = re.compile(rf"[0-9]{{1,2}}(-|\. ){_MONTH}|{_MONTH}[- ][0-9]{{2}}", re.IGNORECASE)
_BREAKS = re.compile(r" *[^\S ]\s*")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ufffe\uffff]")
_RETYPE = "format the column as Text, and type it again"
_COUNT_LAST = re.compile(r"(?P<id>.+?) ?(?:[:=×*(]| x| ) ?(?P<count>-?[0-9.]+)\)?")
_COUNT_FIRST = re.compile(r"(?P<count>-?[0-9.]+) ?(?:[×*]|x | ) ?(?P<id>.+)")


class Known:
    """What a cell may refer to, by its id or by a name that only one has."""

    def __init__(self, noun: str, ids: Iterable[str], names: Iterable[tuple[str, str]] = ()):
        self.noun, self.ids = noun, list(ids)
        self._ids: dict[str, str | None] = {}
        for name, id in names:
            self._ids[fold(name)] = id if self._ids.get(fold(name), id) == id else None
        self._ids |= {id: id for id in self.ids}

    def get(self, text: str) -> str | None:
        return self._ids.get(fold(text[:200])) or self._ids.get(id_from(text, ""))


@dataclass(frozen=True)
class Header:
    sheet: str
    row: int
    columns: dict[str, int]
    """By key, from left to right."""
    cells: list[str]

    def remark(self, row: int, key: str, message: str) -> Remark:
        at = self.columns.get(key)
        if at is None:
            return Remark(sheet=self.sheet, row=row, message=message)
        column, heading = column_letters(at), " ".join(self.cells[at][:40].split())
        return Remark(sheet=self.sheet, row=row, column=column, heading=heading, message=message)


class Record:
    def __init__(self, header: Header, row: int, cells: dict[str, str], remarks: Remarks) -> None:
        self.header, self.row, self.remarks = header, row, remarks
        self.cells = cells
        """Those that hold anything, by their column's key."""
        self._failed: set[str] = set()

    def fail(self, key: str, message: str) -> None:
        """A cell has one error at most, since any other would follow from the first."""
        if key not in self._failed:
            self._failed.add(key)
            self.remarks.error(self.header.remark(self.row, key, message))

    def note(self, key: str, message: str) -> None:
        self.remarks.note(self.header.remark(self.row, key, message))

    def place_from(self, other: "Record") -> str:
        sheet = self.header.sheet
        return f"row {self.row}" + ("" if sheet == other.header.sheet else f" of {sheet}")

    def is_blank(self, key: str) -> bool:
        return fold(self.cells.get(key, "")[:10]) in BLANKS

    def text(self, key: str, longest: int = MAX_NAME) -> str:
        if not (cell := self.cells.get(key, "")):
            return cell
        if isinstance(cell, Dated):
            return self._undated(key, cell)
        if cell == UNCOMPUTED:
            self.fail(key, f"this is {cell}; open the file in a spreadsheet, and save it again")
        elif _FAILED_FORMULA.fullmatch(cell):
            self.fail(key, f"its formula gave {cell}")
        elif control := _CONTROL.search(cell):
            self.fail(key, f"it holds the control character U+{ord(control[0]):04X}")
        elif len(cell) > longest:
            self.fail(key, f"“{cell[:40]}” has {len(cell):,} characters; at most {longest} fit")
        elif _LIKE_A_DATE.fullmatch(cell):
            self.note(key, f"“{cell}” looks like a date that Excel made. If it is, {_RETYPE}")
        return _BREAKS.sub(" ", cell[:longest]).strip()

    def id(self, key: str) -> str:
        """In its one spelling: `A/422` is `a-422`."""
        text = self.text(key, MAX_ID)
        id = text and id_from(text, "")
        if text and not id:
            self.fail(key, f"the id “{text}” needs letters (a to z) or digits")
        return id

    def number(self, key: str, least: int, most: int, *, unit: str = "") -> int | None:
        if self.is_blank(key):
            return None
        text = self.text(key)
        number = whole_number(text.removesuffix(unit).strip())
        if number is None or not least <= number <= most:
            self.fail(key, f"“{text[:40]}” must be a whole number from {least} to {most:,}")
            return None
        return number

    def choice(self, key: str, choices: Mapping[str, T], shown: Iterable[str] = ()) -> T | None:
        if self.is_blank(key):
            return None
        text = self.text(key)
        word = id_from(text, text)
        if word not in choices:
            advice = self.remarks.advice(text, list(shown or choices))
            self.fail(key, f"it cannot be “{text[:40]}”{advice}")
        return choices.get(word)

    def flag(self, key: str) -> bool:
        return bool(self.choice(key, _FLAGS, ("yes", "no")))

    def reference(self, key: str, known: Known, text: str) -> str | None:
        if (id := known.get(text)) is None:
            advice = self.remarks.advice(text, known.ids)
            self.fail(key, f"there is no {known.noun} “{text[:40]}”{advice}")
        return id

    def counts(self, key: str, known: Known) -> dict[str, int]:
        """Reads `rifle: 3, weapons`, `3 x rifle + 1 weapons` and `rifle (3)`."""
        counts: dict[str, int] = {}
        if self.is_blank(key) and not known.get(self.cells.get(key, "")):
            return counts
        self.text(key, 5_000)
        for item in re.split(r"[,;+\n]", self.cells.get(key, "")[:5_000].strip("{}")):
            if item.strip():
                self._count(key, " ".join(item[:200].split()), known, counts)
        return counts

    def _count(self, key: str, item: str, known: Known, counts: dict[str, int]) -> None:
        matches = [m for form in (_COUNT_LAST, _COUNT_FIRST) if (m := form.fullmatch(item))]
        readings = [(item, "1"), *((match["id"], match["count"]) for match in matches)]
        # “rifle: 3” is three of rifle, even where there is a rifle-3.
        readings = readings[1:] if matches and ":" in item else readings
        text, figure = next((each for each in readings if known.get(each[0])), readings[-1])
        self._failed.discard(key)
        if id := self.reference(key, known, text):
            count = whole_number(figure) or 0
            counts[id] = counts.get(id, 0) + count
            if not count or counts[id] > MAX_COUNT:
                self.fail(key, f"the count in “{item[:40]}” must be from 1 to {MAX_COUNT:,}")

    def _undated(self, key: str, cell: Dated) -> str:
        if cell.typed:
            self.note(key, f"Excel made a date of this, which is read as “{cell.typed}”")
        else:
            self.fail(key, f"Excel made this into the date {cell}; {_RETYPE}")
        return cell.typed or str(cell)


class Unique:
    """Values that only one row may have."""

    def __init__(self, complaint: str) -> None:
        self._complaint = complaint
        self._owners: dict[tuple[str, str], Record] = {}

    def claim(self, record: Record, key: str, value: str, scope: str = "") -> None:
        owner = self._owners.setdefault((scope, value.casefold()), record)
        if owner is not record:
            record.fail(key, self._complaint.format(value=value, place=owner.place_from(record)))
