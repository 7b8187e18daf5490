"""Reading the files that users bring, as they really save them, within the stated limits."""

from documents.convert import convert
from documents.errors import DocumentError
from documents.text import MAX_BYTES, decode, fold, read_text
from documents.tree import Document, parse, read

__all__ = [
    "MAX_BYTES",
    "Document",
    "DocumentError",
    "convert",
    "decode",
    "fold",
    "parse",
    "read",
    "read_text",
]
