"""A turn's views, left as they are stored until the drawing process needs them."""

import zlib
from collections.abc import Sequence

from engine import codec
from engine.model.base import Value
from engine.model.board import Board
from engine.model.events import Line
from engine.model.forces import Catalogue
from engine.model.view import View
from maps.animation import animated_turn


class PackedViews(Value):
    packed: list[bytes]
    board: Board
    catalogue: Catalogue


def packed_turn(views: PackedViews, reports: Sequence[Sequence[Line]], title: str) -> bytes:
    library: dict[str, Board | Catalogue] = {
        views.board.digest: views.board,
        views.catalogue.digest: views.catalogue,
    }
    unpacked = [
        codec.load(zlib.decompress(data), View, library.__getitem__) for data in views.packed
    ]
    return animated_turn(unpacked, reports, title)
