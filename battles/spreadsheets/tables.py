"""An uploaded roster, as rows of text."""

from collections.abc import Iterator

from battles.spreadsheets.writing import ID, LOST, MEN, STATE
from documents.tables import UNCOMPUTED, Table, read_tables
from documents.tables.cells import MAX_COLUMNS
from documents.zips import MAX_UNPACKED

__all__ = ["MAX_COLUMNS", "MAX_ROWS", "MAX_UNPACKED", "UNCOMPUTED", "Table", "tables_in"]

MAX_ROWS = 5_000


def tables_in(data: bytes, name: str) -> Iterator[Table]:
    """A workbook's tabs, or a text's one table. Raises DocumentError."""
    yield from read_tables(data, name, (ID, MEN, LOST, STATE), rows=MAX_ROWS)
