"""Terrain tiles. They show only the printed map, so they are the same for every player."""

import os
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaign.models.library import look_up
from engine.model.board import Board
from maps import terrain

_YEAR_SECONDS = 365 * 24 * 60 * 60


def tile_template(board: Board) -> str:
    """The tiles' address for Leaflet, which fills in `z`, `x`, `y` and its `density` option."""
    first = reverse("campaign:tile", kwargs={"digest": board.digest, "z": 0, "x": 0, "y": 0})
    style = urlencode({"style": terrain.STYLE})
    return f"{first.replace('/0/0/0', '/{z}/{x}/{y}')}?{style}&density={{density}}"


@require_safe
def tile(request: HttpRequest, digest: str, z: int, x: int, y: int) -> HttpResponse:
    try:
        board = look_up(digest)
        density = int(request.GET.get("density", 1))
    except (LookupError, ValueError) as error:
        raise Http404 from error
    if not isinstance(board, Board):
        raise Http404
    try:
        content = _drawn(board, z, x, y, density)
    except terrain.NoSuchTileError as error:
        raise Http404 from error
    response = HttpResponse(content, content_type=terrain.TILE_TYPE)
    if request.GET.get("style") == terrain.STYLE:
        patch_cache_control(response, private=True, max_age=_YEAR_SECONDS, immutable=True)
    return response


def _drawn(board: Board, z: int, x: int, y: int, density: int) -> bytes:
    folder: Path = settings.STVITH_TERRAIN_CACHE / terrain.STYLE / board.digest
    path = folder / f"{z}-{x}-{y}@{density}.webp"
    try:
        return path.read_bytes()
    except OSError:
        content = terrain.tile_file(board, z, x, y, density)
    folder.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that another request never reads half a tile.
    handle, draft = tempfile.mkstemp(dir=folder)
    with os.fdopen(handle, "wb") as file:
        file.write(content)
    Path(draft).replace(path)
    return content
