"""Small maps as other programs write them, and seeded damage to any file."""

import io
import json
import re
import zipfile

from maps.geojson.grid import Options, grid_for
from maps.lattice import centre_of, point_of

TILESET = (
    '<tileset firstgid="1" name="land"><tile id="0" type="grass"/><tile id="1" type="forest"/>'
    '<tile id="2" type="hills"/><tile id="3" type="village"/><tile id="4" type="water"/></tileset>'
)
TEN = Options(rows=10, columns=10, anchor="A1 50 6")

_GRID = grid_for([(6, 50)], TEN, "")
_TOKEN = re.compile(rb'"[^"]*"|[-0-9.]+|\w+|\s+|.', re.DOTALL)
_ODD = (
    *(b"0", b"-1", b"1e400", b"99999999999999999999", b"0.5", b"NaN", b"null", b"true", b"[]"),
    *(b"{}", b'""', b'"0"', b'"-7"', b'"nan"', b'"1e9"', b'"x"', b'"\\ud800"', b'"\\u0000"'),
    *(b"[[]]", b"[0, 0]", b"\xff", b"\0", b'"999999"', b"179.99", b"-89"),
)


def tmx(body, tileset=TILESET, **attributes):
    """Three by two hexes of 64 by 56 pixels, unless the attributes say otherwise."""
    head = {"orientation": "hexagonal", "width": 3, "height": 2, "tilewidth": 64, "tileheight": 56}
    head |= {"hexsidelength": 32, "staggeraxis": "x", "staggerindex": "odd"} | attributes
    written = " ".join(f'{key}="{value}"' for key, value in head.items())
    return f'<?xml version="1.0"?>\n<map {written}>\n{tileset}\n{body}\n</map>'.encode()


def layer(data, name="Ground", encoding='encoding="csv"', attributes=""):
    return f'<layer name="{name}" {attributes}><data {encoding}>{data}</data></layer>'


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def feature(shape, *points, **properties):
    """A point is a hex of the `TEN` grid, or hexes east and south from its corner."""
    spots = [point_of(centre_of(each)) if isinstance(each, str) else each for each in points]
    positions = _GRID.positions(spots)
    forms = {"Point": positions[0], "LineString": positions, "Polygon": [positions + positions[:1]]}
    geometry = {"type": shape, "coordinates": forms[shape]}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features, **members):
    return json.dumps({"type": "FeatureCollection", **members, "features": features}).encode()


def damaged(data, random):
    """Mostly a value for a value, so that the damage gets past the syntax."""
    tokens = _TOKEN.findall(data)
    values = [i for i, token in enumerate(tokens) if token[:1] in b'"-0123456789']
    for _ in range(random.randint(1, 3)):
        i, roll = random.choice(values), random.random()
        if roll < 0.5:
            tokens[i] = random.choice(_ODD)
        elif roll < 0.9:
            tokens[i] = tokens[random.choice(values)]
        else:
            tokens[random.randrange(len(tokens))] = b""
    return b"".join(tokens)
