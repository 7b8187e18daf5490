"""What every exported picture has: paper, a heading, a credit, and a file."""

import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image

from maps.canvas import Canvas
from maps.geometry import Box
from maps.lettering import Type

PAPER = "#f7f3e6"
INK = "#1f2622"
MUTED = "#59615a"
RULE = "#d6d0bf"
GUTTER = 20
HEADING_HEIGHT = 66

_CREDIT = Type("plain", 9.5, MUTED)
_CREDIT_LINE = 12
_MOST_CREDIT_LINES = 6


class Heading(NamedTuple):
    title: str
    subtitle: str
    note: str = ""
    """On the right."""

    def write(self, canvas: Canvas) -> None:
        left, width = canvas.box.left + GUTTER, canvas.box.width - 2 * GUTTER
        top = canvas.box.top
        note_type, title_type = Type("bold", 14, INK), Type("title", 24, INK)
        note = note_type.clipped(self.note, width * 0.4)
        canvas.text((left + width, top + 36), note, note_type, "rs")
        room = width - note_type.width(note) - GUTTER
        title_type = title_type.shrunk(self.title, room)
        canvas.text((left, top + 36), title_type.clipped(self.title, room), title_type, "ls")
        small = Type("plain", 13.5, MUTED)
        canvas.text((left, top + 55), small.clipped(self.subtitle, width), small, "ls")


def credit_height(credit: str, sheet_width: float) -> float:
    return len(_credit_lines(credit, sheet_width)) * _CREDIT_LINE + GUTTER * 0.75


def write_credit(canvas: Canvas, credit: str) -> None:
    top = canvas.box.bottom - credit_height(credit, canvas.box.width)
    for i, line in enumerate(_credit_lines(credit, canvas.box.width), start=1):
        canvas.text((canvas.box.left + GUTTER, top + i * _CREDIT_LINE), line, _CREDIT, "ls")


def body_of(sheet: Box, footer: float) -> Box:
    return Box(GUTTER, HEADING_HEIGHT, sheet.right - GUTTER, sheet.bottom - footer)


def png_file(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def file_from(draw: Callable[..., bytes | Image.Image], sources: Sequence[object]) -> bytes:
    drawn = draw(*sources)
    return drawn if isinstance(drawn, bytes) else png_file(drawn)


def _credit_lines(credit: str, sheet_width: float) -> list[str]:
    return _CREDIT.wrapped(credit, sheet_width - 2 * GUTTER, _MOST_CREDIT_LINES)
