"""States, views and reports as versioned JSON that names the map and catalogue by hash."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from engine.model.board import Board
from engine.model.forces import Catalogue

FORMAT = 1

T = TypeVar("T")
Library = Callable[[str], Board | Catalogue]
"""Gives the board or the catalogue that has a digest."""


class FormatError(ValueError):
    """The data is of a format that this release cannot read."""


class _Envelope(msgspec.Struct):
    format: int
    data: msgspec.Raw


def _by_digest(value: object) -> str:
    if isinstance(value, Board | Catalogue):
        return value.digest
    raise NotImplementedError(type(value))


_encoder = msgspec.json.Encoder(enc_hook=_by_digest, order="deterministic")


def dump(value: object) -> bytes:
    """Equal values give equal bytes."""
    return _encoder.encode({"format": FORMAT, "data": value})


def load(data: bytes, kind: type[T], library: Library) -> T:
    envelope = msgspec.json.decode(data, type=_Envelope)
    if envelope.format != FORMAT:
        raise FormatError(f"this release reads format {FORMAT}, not {envelope.format}")
    return msgspec.json.decode(envelope.data, type=kind, dec_hook=lambda _, name: library(name))


def plain(value: object) -> Any:
    """The value as JSON-ready lists and dicts."""
    return msgspec.json.decode(_encoder.encode(value))
