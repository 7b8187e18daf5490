"""Map files: YAML that a person can read and edit. `docs/map.md` gives the format."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

import documents
from documents.tree import Where
from engine.model.board import MAX_HEXES, Bridge, MapData, Place, River, Road
from engine.model.hexes import Hex, Hexside, distance, hex_at, hexes_of, position

_WIDTH = 96
_PLAIN = re.compile(r"[^\W\d_][\w .()'/-]*(?<! )")
_KEYWORDS = {"null", "true", "false", "yes", "no", "on", "off"}

_Fault = tuple[Where, str]


def read_map(path: Path) -> MapData:
    """A map that `Board` accepts. Raises `DocumentError`, naming the file and the line."""
    return map_from(documents.read(path))


def map_from(document: documents.Document) -> MapData:
    """As `read_map`, for a document that is already parsed, such as an upload."""
    data = documents.convert(document, MapData)
    for where, cause in _faults(data):
        raise document.error(where, cause)
    return data


def write_map(data: MapData, path: Path) -> None:
    path.write_text(map_text(data), encoding="utf-8", newline="\n")


def map_text(data: MapData) -> str:
    """The file that reads back as `data`."""
    sections = [
        [f"name: {_text(data.name)}", f"rows: {data.rows}", f"columns: {data.columns}"],
        _credit(data.credit),
        _section("heavy_woods", _by_row(data.heavy_woods)),
        _section("ridge", _by_row(data.ridge)),
        _section("places", map(_place, data.places)),
        _section("roads", map(_road, data.roads)),
        _section("rivers", (line for river in data.rivers for line in _river(river))),
        _section("bridges", map(_bridge, data.bridges)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def _faults(data: MapData) -> Iterator[_Fault]:
    if data.rows < 1 or data.columns < 1 or data.rows * data.columns > MAX_HEXES:
        where = ("columns",) if data.columns < 1 else ("rows",)
        yield where, f"a map has 1 to {MAX_HEXES:,} hexes, not {data.rows} by {data.columns}"
    for key, hexes in (("heavy_woods", data.heavy_woods), ("ridge", data.ridge)):
        for i, hex in enumerate(hexes):
            yield from _chain_faults(data, (key, i), key, [hex])
    for i, place in enumerate(data.places):
        yield from _chain_faults(data, ("places", i, "hex"), place.name, [place.hex])
    for i, road in enumerate(data.roads):
        what = f"road {road.name}".strip()
        if len(road.hexes) < 2:
            yield ("roads", i, "hexes"), f"{what}: a road joins at least two hexes"
        yield from _chain_faults(data, ("roads", i, "hexes"), what, road.hexes)
    yield from _water_faults(data)


def _water_faults(data: MapData) -> Iterator[_Fault]:
    wet: dict[Hexside, str] = {}
    for i, river in enumerate(data.rivers):
        what = f"river {river.name}"
        for j, side in enumerate(river.hexsides):
            yield from _chain_faults(data, ("rivers", i, "hexsides", j), what, hexes_of(side))
            if side in wet:
                yield ("rivers", i, "hexsides", j), f"{what}: {wet[side]} already runs along {side}"
            wet[side] = what
    bridged: set[Hexside] = set()
    for i, bridge in enumerate(data.bridges):
        if bridge.hexside not in wet:
            yield ("bridges", i, "hexside"), f"bridge: no river runs along {bridge.hexside}"
        if bridge.hexside in bridged:
            yield ("bridges", i, "hexside"), f"bridge: {bridge.hexside} already has one"
        bridged.add(bridge.hexside)


def _chain_faults(data: MapData, where: Where, what: str, hexes: Sequence[Hex]) -> Iterator[_Fault]:
    """Each hex must be on the map, and touch the next."""
    for hex in hexes:
        row, column = position(hex)
        if row > data.rows or not 1 <= column <= data.columns:
            last = hex_at(data.rows, data.columns)
            yield where, f"{what}: {hex} is off the map, which runs from A1 to {last}"
    for a, b in pairwise(hexes):
        if distance(a, b) != 1:
            yield where, f"{what}: {a} does not touch {b}"


def _text(text: str) -> str:
    """Quoted only where YAML would read it as something else."""
    if _PLAIN.fullmatch(text) and text.lower() not in _KEYWORDS:
        return text
    return "".join(
        letter if letter.isprintable() else f"\\U{ord(letter):08x}"
        for letter in json.dumps(text, ensure_ascii=False)
    )


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)


def _credit(credit: str) -> list[str]:
    lines = _wrapped(credit)
    if credit.isprintable() and " ".join(lines) == credit.strip():
        return _section("credit", lines, opening=" >-")
    return [f"credit: {_text(credit)}"]


def _section(key: str, lines: Iterable[str], opening: str = "") -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [f"{key}:{opening}", *indented] if indented else []


def _by_row(hexes: Iterable[Hex]) -> Iterator[str]:
    for _, row in groupby(hexes, key=lambda hex: position(hex)[0]):
        yield from _wrapped(" ".join(row))


def _item(*fields: str | bool) -> str:
    return f"- {{{', '.join(field for field in fields if isinstance(field, str))}}}"


def _place(place: Place) -> str:
    return _item(f"name: {_text(place.name)}", f"hex: {place.hex}", f"size: {place.size}")


def _road(road: Road) -> str:
    return _item(
        bool(road.name) and f"name: {_text(road.name)}",
        road.main and "main: true",
        f"hexes: {' '.join(road.hexes)}",
    )


def _river(river: River) -> Iterator[str]:
    yield f"- name: {_text(river.name)}"
    if river.bars_supply:
        yield "  bars_supply: true"
    yield "  hexsides: ["
    yield from (f"    {line}" for line in _wrapped(", ".join(river.hexsides)))
    yield "    ]"


def _bridge(bridge: Bridge) -> str:
    return _item(
        f"hexside: {bridge.hexside}",
        bool(bridge.name) and f"name: {_text(bridge.name)}",
        bridge.carries_supply and "carries_supply: true",
        not bridge.standing and "standing: false",
    )
