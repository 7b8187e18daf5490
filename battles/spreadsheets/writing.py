"""A workbook with the set-up on one tab, and on another a roster to fill in."""

import datetime
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from battles import facts
from engine.model.battles import Damage
from engine.model.sheets import Sheet
from engine.rules.sheets import CONDUCT

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ID, MEN, LOST, STATE = "Id", "Men", "Men lost", "State"
_WIDTHS = {
    "Element": 36,
    MEN: 6,
    LOST: 10,
    STATE: 14,
    "Experience": 11,
    "Bonuses": 22,
    "Ammunition %": 14,
    "Shells": 7,
    "Enters": 18,
    "Platoon": 24,
    "Company": 40,
    ID: 28,
}
_BOLD = Font(bold=True)
_TO_FILL = PatternFill("solid", fgColor="FBF1D3")
_HOW = (
    "On the Roster tab, fill in “Men lost”, and “State” for a vehicle or gun that is out of "
    "action. A company's own row takes its total, if that is all you know."
)
_NO_DATE = datetime.datetime(1980, 1, 1)

Cells = Sequence[str | int | None]


def workbook_of(title: str, common: Iterable[facts.Fact], sheets: Sequence[Sheet]) -> bytes:
    """Equal sheets give equal bytes."""
    book = Workbook()
    _set_up(book.worksheets[0], title, common, sheets)
    _roster(book.create_sheet("Roster"), sheets)
    book.properties.creator = "St. Vith"
    book.properties.created = book.properties.modified = _NO_DATE
    stamped, plain = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stamped, "w")).save()
    with zipfile.ZipFile(stamped) as parts, zipfile.ZipFile(plain, "w") as archive:
        for name in parts.namelist():
            archive.writestr(zipfile.ZipInfo(name), parts.read(name), zipfile.ZIP_DEFLATED)
    return plain.getvalue()


def _set_up(
    tab: Worksheet, title: str, common: Iterable[facts.Fact], sheets: Sequence[Sheet]
) -> None:
    tab.title = "Set-up"
    tab.column_dimensions["A"].width, tab.column_dimensions["B"].width = 40, 100
    rows: list[Cells] = [[title], *common, *facts.surroundings(sheets[0])]
    for sheet in sheets:
        rows += [[], [sheet.name], *facts.side_facts(sheet)]
        rows += (
            [c.company.name, f"{c.summary} {c.regrouped}".strip()] for c in facts.listings(sheet)
        )
    rows += [[], *(["Conduct (BS-4)", line] for line in CONDUCT), [], ["Losses", _HOW]]
    for number, cells in enumerate(rows, 1):
        _write(tab, number, cells)
        tab.cell(number, 1).font = _BOLD


def _roster(tab: Worksheet, sheets: Sequence[Sheet]) -> None:
    columns = list(_WIDTHS)
    states = DataValidation("list", f'"{",".join(get_args(Damage))}"', allow_blank=True)
    tab.add_data_validation(states)
    tab.freeze_panes = "B2"
    _write(tab, 1, columns, bold=True)
    for index, width in enumerate(_WIDTHS.values(), 1):
        tab.column_dimensions[get_column_letter(index)].width = width
    rows = (row for sheet in sheets for row in _rows(sheet))
    for number, (cells, blanks) in enumerate(rows, 2):
        _write(tab, number, [cells.get(name) for name in columns], bold="Platoon" not in cells)
        for name in blanks:
            cell = tab.cell(number, columns.index(name) + 1)
            cell.fill = _TO_FILL
            if name == STATE:
                states.add(cell)


def _rows(sheet: Sheet) -> Iterator[tuple[dict[str, str | int | None], list[str]]]:
    """Each with the columns to fill in."""
    for company, _, _, platoons in facts.listings(sheet):
        men = sum(element.men for element in company.elements)
        yield {"Element": company.name, MEN: men, "Company": company.name, ID: company.id}, [LOST]
        for platoon, rows in platoons:
            for element, bonuses, enters, held_out in rows:
                cells: dict[str, str | int | None] = {
                    "Element": element.name,
                    MEN: element.men,
                    "Experience": element.level.capitalize(),
                    "Bonuses": bonuses,
                    "Ammunition %": element.ammunition,
                    "Shells": element.shells or None,
                    "Enters": enters,
                    "Platoon": platoon,
                    "Company": company.name,
                    ID: element.id,
                }
                blanks = [LOST, STATE] if element.type.role in ("vehicle", "gun") else [LOST]
                yield cells, [] if held_out else blanks


def _write(tab: Worksheet, row: int, cells: Cells, *, bold: bool = False) -> None:
    for column, value in enumerate(cells, 1):
        cell = tab.cell(row, column)
        if isinstance(value, str):
            if value:
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", value)
                # Text stays text, even if it begins with “=”, and even once the cell is edited.
                cell.data_type, cell.quotePrefix = "s", value[0] in "=+-@"
        else:
            cell.value = value
        if bold:
            cell.font = _BOLD
