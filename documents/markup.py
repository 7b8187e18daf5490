"""XML as a stream of elements, in bounded memory whatever the file holds."""

from collections.abc import Iterable, Iterator
from xml.parsers import expat

from documents.errors import DocumentError

MAX_DEPTH = 40
MAX_NAMES = 2_000
"""Different names of tags and attributes, each of which the parser remembers."""
MAX_RUN = 2**20
"""Bytes in which no element ends."""

Element = tuple[str, dict[str, str], str, str]
"""Its tag, its attributes, its text if it has no children, and its parent's tag."""


def elements(chunks: Iterable[bytes], name: str, *, run: int = MAX_RUN) -> Iterator[Element]:
    """Each element as it ends, so children come before their parent. Tags lose their prefix."""
    reader, idle = _Reader(name), 0
    for chunk in chunks:
        ended = reader.feed(chunk)
        idle = 0 if ended else idle + len(chunk)
        if idle > run:
            raise DocumentError(name, f"holds a value larger than the limit of {run // 2**20} MB")
        yield from ended
    yield from reader.feed(b"", last=True)


class _Reader:
    def __init__(self, name: str) -> None:
        self._name = name
        self._names: dict[str, str] = {}
        self._open: list[tuple[str, dict[str, str]]] = [("", {})]
        self._text: list[str] = []
        self._ended: list[Element] = []
        self._parser = expat.ParserCreate(intern=self._names)
        self._parser.buffer_text = True
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append

    def feed(self, chunk: bytes, *, last: bool = False) -> list[Element]:
        self._ended = []
        try:
            self._parser.Parse(chunk, last)
        except DocumentError:
            raise
        # An unknown encoding is one of the last two.
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise DocumentError(self._name, f"holds XML that is broken: {error}") from error
        if len(self._names) > MAX_NAMES:
            raise DocumentError(self._name, f"holds XML with over {MAX_NAMES:,} kinds of tag")
        return self._ended

    def _doctype(self, *_: object) -> None:
        raise DocumentError(self._name, "holds XML with a DOCTYPE or entities, which are not read")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise DocumentError(self._name, f"is nested more than {MAX_DEPTH} levels deep")
        self._open.append((tag.rpartition(":")[2] if ":" in tag else tag, attributes))
        self._text.clear()

    def _end(self, _: str) -> None:
        tag, attributes = self._open.pop()
        self._ended.append((tag, attributes, "".join(self._text), self._open[-1][0]))
        self._text.clear()
