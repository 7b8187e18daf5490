"""Tables in CSV and Excel files, as people really save them. See docs/spreadsheets.md."""

from documents.tables.cells import UNCOMPUTED, Dated, Table, column_letters, whole_number
from documents.tables.reading import heading_key, is_summary, read_tables
from documents.tables.writing import CSV_TYPE, XLSX_TYPE, Cells, csv_of, put_row, xlsx_of

__all__ = [
    "CSV_TYPE",
    "UNCOMPUTED",
    "XLSX_TYPE",
    "Cells",
    "Dated",
    "Table",
    "column_letters",
    "csv_of",
    "heading_key",
    "is_summary",
    "put_row",
    "read_tables",
    "whole_number",
    "xlsx_of",
]
