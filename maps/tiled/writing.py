"""One of our maps as Tiled's JSON, laid out for a person to edit, and that as a file."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Literal

from engine.model.board import MapData, River
from engine.model.hexes import Hex, hex_at, hexes_of
from maps.json_text import fit_text
from maps.lattice import Node, centre_of, ends_of
from maps.tiled import palette
from maps.tiled.tmx import tmx_text

Form = Literal["tmx", "tmj"]

_Json = dict[str, Any]
_ACROSS, _DOWN = palette.SIDE // 2, palette.HEIGHT // 2
_BESIDE = ((0, 0), (-14, 10), (14, 10), (-14, -10), (14, -10))
"""Places that share a hex stand apart, so that each can be picked up."""


def tiled_files(data: MapData, stem: str, form: Form) -> dict[str, bytes]:
    """By name: the map, then the picture that Tiled looks for beside it."""
    tiled = _map(data)
    text = tmx_text(tiled) if form == "tmx" else json.dumps(tiled, ensure_ascii=False) + "\n"
    return {f"{stem}.{form}": text.encode(), palette.FILE: palette.palette_png()}


def tiled_zip(data: MapData, stem: str, form: Form) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in tiled_files(data, stem, form).items():
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _map(data: MapData) -> _Json:
    layers = [
        _terrain(data),
        _objects("Rivers", "#1f6fd0", [line for river in data.rivers for line in _river(river)]),
        _objects("Roads", "#b5561b", list(_roads(data))),
        _objects("Bridges", "#222222", list(_bridges(data))),
        _objects("Places", "#c81e3c", list(_places(data))),
    ]
    ids = count(1)
    for number, layer in enumerate(layers, 1):
        layer |= {"id": number, "x": 0, "y": 0, "opacity": 1, "visible": True}
        for shape in layer.get("objects", ()):
            shape["id"] = next(ids)
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "hexagonal",
        "renderorder": "right-down",
        "width": data.columns,
        "height": data.rows,
        "tilewidth": palette.WIDTH,
        "tileheight": palette.HEIGHT,
        "hexsidelength": palette.SIDE,
        "staggeraxis": "x",
        "staggerindex": "odd",
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(credit=fit_text(data.credit), name=fit_text(data.name)),
        "tilesets": [_tileset()],
        "layers": layers,
    }


def _tileset() -> _Json:
    tiles = len(palette.CLASSES)
    return {
        "firstgid": 1,
        "name": "Terrain",
        "tilewidth": palette.WIDTH,
        "tileheight": palette.HEIGHT,
        "tilecount": tiles,
        "columns": tiles,
        "margin": 0,
        "spacing": 0,
        "image": palette.FILE,
        "imagewidth": palette.WIDTH * tiles,
        "imageheight": palette.HEIGHT,
        "tiles": [{"id": i, "type": kind} for i, kind in enumerate(palette.CLASSES)],
    }


def _terrain(data: MapData) -> _Json:
    woods, ridge = set(data.heavy_woods), set(data.ridge)
    hexes = (hex_at(r + 1, c + 1) for r in range(data.rows) for c in range(data.columns))
    gids = [1 + (hex in woods) + 2 * (hex in ridge) for hex in hexes]
    size = {"width": data.columns, "height": data.rows}
    return {"type": "tilelayer", "name": "Terrain", **size, "data": gids}


def _river(river: River) -> Iterator[_Json]:
    """A polyline for each run of hexsides, so that their order is kept."""
    runs: list[list[Node]] = []
    for ends in filter(None, (ends_of(side) for side in river.hexsides)):
        run = runs[-1] if runs else []
        if len(run) == 2 and run[0] in ends:
            run.reverse()
        if run and run[-1] in ends:
            run.append(ends[1] if run[-1] == ends[0] else ends[0])
        else:
            runs.append(ends)
    for i, run in enumerate(runs):
        later = {"continues": True} if i else {}
        yield _line(river.name, "river", run, bars_supply=river.bars_supply, **later)


def _roads(data: MapData) -> Iterator[_Json]:
    for road in data.roads:
        if road.hexes:
            yield _line(road.name, "road", [centre_of(hex) for hex in road.hexes], main=road.main)


def _bridges(data: MapData) -> Iterator[_Json]:
    for bridge in data.bridges:
        (x1, y1), (x2, y2) = (_pixel(centre_of(hex)) for hex in hexes_of(bridge.hexside))
        flags = {"carries_supply": bridge.carries_supply, "standing": bridge.standing}
        middle = (x1 + x2) // 2, (y1 + y2) // 2
        yield _shape(bridge.name, "bridge", middle, **flags) | {"point": True}


def _places(data: MapData) -> Iterator[_Json]:
    earlier: Counter[Hex] = Counter()
    for place in data.places:
        x, y = _pixel(centre_of(place.hex))
        across, down = _BESIDE[earlier[place.hex] % len(_BESIDE)]
        earlier[place.hex] += 1
        yield _shape(place.name, place.size, (x + across, y + down)) | {"point": True}


def _objects(name: str, color: str, objects: list[_Json]) -> _Json:
    drawing = {"color": color, "draworder": "index"}
    return {"type": "objectgroup", "name": name, **drawing, "objects": objects}


def _line(name: str, kind: str, nodes: Sequence[Node], **flags: bool) -> _Json:
    left, top = _pixel(nodes[0])
    vertices = [{"x": x - left, "y": y - top} for x, y in map(_pixel, nodes)]
    return _shape(name, kind, (left, top), **flags) | {"polyline": vertices}


def _shape(name: str, kind: str, at: tuple[int, int], **flags: bool) -> _Json:
    box = {"x": at[0], "y": at[1], "width": 0, "height": 0, "rotation": 0, "visible": True}
    return {"name": fit_text(name), "type": kind, **box, "properties": _properties(**flags)}


def _properties(**values: str | bool) -> list[_Json]:
    return [
        {"name": name, "type": "bool" if isinstance(value, bool) else "string", "value": value}
        for name, value in values.items()
    ]


def _pixel(node: Node) -> tuple[int, int]:
    return node[0] * _ACROSS, node[1] * _DOWN
