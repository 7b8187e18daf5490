"""YAML and JSON as plain lists and dicts that remember their lines.

The tree is built from the parser's events, so depth and aliases are limited as they are
read, and a name such as `no` or `1.10` stays the text that was written.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from documents.errors import DocumentError
from documents.text import read_text

MAX_DEPTH = 40
MAX_VALUES = 1_000_000

Where = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

_Parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,17})")
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_INDENT = re.compile(r"^[ \t\u00a0]+", re.MULTILINE)


@dataclass(frozen=True)
class Document:
    name: str
    data: Any
    lines: dict[Where, int]

    def error(self, where: Where, cause: str) -> DocumentError:
        """An error at the nearest line known for `where`."""
        while where and where not in self.lines:
            where = where[:-1]
        return DocumentError(self.name, cause, self.lines.get(where))


def read(path: Path) -> Document:
    return parse(read_text(path), str(path))


def parse(text: str, name: str) -> Document:
    """Scalars are text, whole numbers, booleans or None. Keys are always text."""
    builder = _Builder(name)
    spaced = _INDENT.sub(lambda indent: indent[0].replace("\u00a0", " ").expandtabs(4), text)
    try:
        for event in yaml.parse(spaced, Loader=_Parser):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = " ".join(filter(None, (error.problem, error.context)))
        raise DocumentError(name, f"is not valid YAML or JSON: {cause}", line) from error
    except yaml.YAMLError as error:
        raise DocumentError(name, "holds a control character, which YAML forbids") from error
    return Document(name, builder.root, builder.lines)


@dataclass
class _Open:
    """A list or a mapping whose end has not been read."""

    value: Any
    where: Where
    anchor: str | None
    values_before: int
    key: str | None = None
    merged: dict[str, Any] = field(default_factory=dict)
    height: int = 1


class _Builder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.root: Any = None
        self.lines: dict[Where, int] = {}
        self._open: list[_Open] = []
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = 0
        self._line = 1

    def take(self, event: yaml.Event) -> None:
        self._line = event.start_mark.line + 1 if event.start_mark else self._line
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            value: object = {} if isinstance(event, yaml.MappingStartEvent) else []
            self._open.append(_Open(value, self._next_place(), event.anchor, self._values))
            self._count(1, 0)
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self._open.pop()
            value = done.merged | done.value if done.merged else done.value
            if done.anchor:
                self._anchors[done.anchor] = value, self._values - done.values_before, done.height
            self._add(value, done.height)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(f"the alias *{event.anchor} has no anchor before it")
            value, size, height = self._anchors[event.anchor]
            self._next_place()
            self._count(size, height)
            self._add(value, height)

    def _scalar(self, event: yaml.ScalarEvent) -> None:
        self._count(1, 0)
        text = event.value
        value: object = text
        if not event.style:
            text = text.strip()
            value = int(text) if _WHOLE.fullmatch(text) else _WORDS.get(text.lower(), text)
        if event.anchor:
            self._anchors[event.anchor] = value, 1, 0
        if not self._awaits_key():
            self._next_place()
            self._add(value, 0)
            return
        parent = self._open[-1]
        if text in parent.value:
            raise self._error(f"“{text[:40]}” is given twice")
        parent.key = text
        self.lines[(*parent.where, text)] = self._line

    def _awaits_key(self) -> bool:
        parent = self._open[-1] if self._open else None
        return parent is not None and isinstance(parent.value, dict) and parent.key is None

    def _next_place(self) -> Where:
        if self._awaits_key():
            raise self._error("a key must be plain text")
        if not self._open:
            return ()
        parent = self._open[-1]
        where = (*parent.where, len(parent.value) if parent.key is None else parent.key)
        self.lines.setdefault(where, self._line)
        return where

    def _add(self, value: Any, height: int) -> None:
        if not self._open:
            if self.root is not None and value is not None:
                raise self._error("holds a second document; remove the --- between them")
            self.root = self.root if value is None else value
            return
        parent = self._open[-1]
        parent.height = max(parent.height, height + 1)
        if parent.key is None:
            parent.value.append(value)
        elif parent.key == "<<":
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise self._error("<< can merge only mappings")
                parent.merged = source | parent.merged
        else:
            parent.value[parent.key] = value
        parent.key = None

    def _count(self, values: int, height: int) -> None:
        self._values += values
        if self._values > MAX_VALUES:
            raise self._error(f"holds more than {MAX_VALUES:,} values, counting its aliases")
        if len(self._open) + height > MAX_DEPTH:
            raise self._error(f"is nested more than {MAX_DEPTH} levels deep")

    def _error(self, cause: str) -> DocumentError:
        return DocumentError(self.name, cause, self._line)
