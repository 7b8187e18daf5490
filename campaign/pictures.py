"""Pictures that take seconds to draw: made outside the web process, and kept on disk."""

import hashlib
import io
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVarTuple

from django.conf import settings
from PIL import Image

from engine import codec
from maps import studio
from maps.keeping import draw_into
from maps.terrain import STYLE

Sources = TypeVarTuple("Sources")

MAX_KEPT_BYTES = 200_000_000


def fingerprint(draw: Callable[[*Sources], object], *sources: *Sources) -> str:
    """A hash of all that the picture is drawn from, so a copy that has it is never stale."""
    recipe = STYLE, draw.__module__, draw.__name__, sources
    return hashlib.sha256(codec.dump(recipe)).hexdigest()


def opened(draw: Callable[[*Sources], bytes | Image.Image], *sources: *Sources) -> IO[bytes]:
    """The file that `draw` makes, or its picture as a PNG. The least lately used are dropped."""
    path: Path = settings.STVITH_TERRAIN_CACHE / "pictures" / fingerprint(draw, *sources)
    with suppress(OSError):
        os.utime(path)
        return path.open("rb")
    unstored = studio.pictures.run(draw_into, path, draw, sources)
    file = path.open("rb") if unstored is None else io.BytesIO(unstored)
    _trim(path.parent)
    return file


def kept(draw: Callable[[*Sources], bytes | Image.Image], *sources: *Sources) -> bytes:
    with opened(draw, *sources) as file:
        return file.read()


def _trim(folder: Path) -> None:
    # Another process may be trimming it too.
    with suppress(OSError):
        files = {path: path.stat() for path in folder.iterdir() if path.is_file()}
        room = MAX_KEPT_BYTES
        for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
            room -= files[path].st_size
            if room < 0:
                path.unlink(missing_ok=True)
