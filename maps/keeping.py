"""Drawing into a file, so that a large picture never passes through the web process."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image

from maps.sheet import file_from


def draw_into(
    path: Path, draw: Callable[..., bytes | Image.Image], sources: Sequence[object]
) -> bytes | None:
    """Gives the file's content only if it could not be stored."""
    content = file_from(draw, sources)
    return None if store(path, content) else content


def store(path: Path, content: bytes) -> bool:
    """Renamed into place, so that nobody reads half of it. A full disk costs only the copy."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(content)
            draft.replace(path)
    except OSError:
        return False
    return True
