"""Bytes to text, and words to one spelling."""

import codecs
import re
import unicodedata
from pathlib import Path

from documents.errors import DocumentError

MAX_BYTES = 5 * 1024 * 1024
TOO_LARGE = f"is larger than the limit of {MAX_BYTES // 2**20} MB"

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

# Composing takes time that grows with the square of a run of accents, so it is done in pieces.
_COMPOSABLE = re.compile(r".{1,100}[^\x00-\u02ff]{0,100}", re.DOTALL)
_JOINERS = re.compile(r"[\s_\-\u2010-\u2015]+")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit, which is enough to be refused."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DocumentError(str(path), f"cannot be read: {error.strerror}") from error


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32, and otherwise Windows-1252, with any line endings."""
    if len(data) > MAX_BYTES:
        raise DocumentError(name, TOO_LARGE)
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
            return composed(text)
    raise DocumentError(name, "is not a text file; save it as UTF-8")


def fold(word: str) -> str:
    """A key or an id in its one spelling: `US Rifle` and `us_rifle` are `us-rifle`."""
    return _JOINERS.sub("-", word.strip().casefold())


def composed(text: str) -> str:
    """An accented letter as one character, however the editor saved it."""
    if text.isascii():
        return text
    return _COMPOSABLE.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]
