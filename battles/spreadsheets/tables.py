"""An uploaded workbook or delimited text, as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from openpyxl import load_workbook

from documents import DocumentError
from documents.text import MAX_BYTES, TOO_LARGE, decode

MAX_UNPACKED = 50 * 2**20
MAX_ROWS = 5_000
MAX_COLUMNS = 40
UNCOMPUTED = "a formula that was never worked out"
_SEPARATORS = ",;\t|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AS = "save it as .xlsx or .csv"


class Table(NamedTuple):
    tab: str
    rows: Iterable[tuple[int, list[str]]]
    """Each with its number."""


def tables_in(data: bytes, name: str) -> Iterator[Table]:
    """A workbook's tabs, or a text as each separator would split it. Raises DocumentError."""
    if len(data) > MAX_BYTES:
        raise DocumentError(name, TOO_LARGE)
    if not data:
        raise DocumentError(name, "is empty")
    if data.startswith(_OLD_EXCEL):
        raise DocumentError(name, f"is an old or password-protected Excel file; {_SAVE_AS}")
    if data.startswith(b"PK\x03\x04"):
        yield from _tabs(data, name)
        return
    text = decode(data, name)
    if text.count("\n") > 20 * MAX_ROWS:
        raise DocumentError(name, f"has more than {MAX_ROWS:,} rows")
    for separator in _SEPARATORS:
        if separator in text:
            yield Table("", _split(text, separator, name))


def _split(text: str, separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    try:
        for cells in reader:
            yield reader.line_num, [_trimmed(cell) for cell in cells[:MAX_COLUMNS]]
    except csv.Error as error:
        raise DocumentError(name, f"cannot be read: {error}", reader.line_num) from error


def _tabs(data: bytes, name: str) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise DocumentError(name, f"unpacks to more than {MAX_UNPACKED // 2**20} MB")
        values, formulas = (_cells(data, name, computed=computed) for computed in (True, False))
    except DocumentError:
        raise
    except Exception as error:
        # A broken workbook makes openpyxl raise almost anything.
        raise DocumentError(name, f"is not a workbook that can be read; {_SAVE_AS}") from error
    return [
        Table(tab, list(enumerate(_merged(rows, formulas[tab]), 1))) for tab, rows in values.items()
    ]


def _cells(data: bytes, name: str, *, computed: bool) -> dict[str, list[tuple[object, ...]]]:
    tabs, left = {}, MAX_ROWS
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
        for tab in book.worksheets:
            # Some programs record a wrong size for the tab.
            tab.reset_dimensions()
            rows = list(islice(tab.iter_rows(max_col=MAX_COLUMNS, values_only=True), left + 1))
            if (left := left - len(rows)) < 0:
                raise DocumentError(name, f"has more than {MAX_ROWS:,} rows")
            tabs[tab.title] = list[tuple[object, ...]](rows)
    return tabs


def _merged(
    values: list[tuple[object, ...]], formulas: list[tuple[object, ...]]
) -> Iterator[list[str]]:
    for computed, written in zip(values, formulas, strict=True):
        yield [_text(value, formula) for value, formula in zip(computed, written, strict=True)]


def _text(value: object, formula: object) -> str:
    if value is None:
        # One whose answer is the empty text, such as =IF(...,""), cannot be told from this.
        return UNCOMPUTED if formula is not None and '""' not in str(formula) else ""
    return _trimmed(str(value))


def _trimmed(text: str) -> str:
    """Without the marks that keep a cell as text: a leading apostrophe, or ="..." round it."""
    text = text.strip().strip("\ufeff\u200b\u200e").strip()
    wrapped = re.fullmatch(r'="(.*)"', text)
    return wrapped[1] if wrapped else text.removeprefix("'")
