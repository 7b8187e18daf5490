"""The JSON that `writing` makes, as TMX."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_Json = dict[str, Any]


def tmx_text(tiled: _Json) -> str:
    root = _element(None, "map", tiled, "type")
    for tileset in tiled["tilesets"]:
        _tileset(root, tileset)
    for layer in tiled["layers"]:
        if layer["type"] == "tilelayer":
            _tiles(root, layer)
        else:
            group = _element(root, "objectgroup", layer, "type", "x", "y")
            for shape in layer["objects"]:
                _object(group, shape)
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _tileset(root: Element, tileset: _Json) -> None:
    element = _element(root, "tileset", tileset, "image", "imagewidth", "imageheight")
    size = {"width": tileset["imagewidth"], "height": tileset["imageheight"]}
    _element(element, "image", {"source": tileset["image"], **size})
    for tile in tileset["tiles"]:
        _element(element, "tile", tile)


def _tiles(root: Element, layer: _Json) -> None:
    gids, width = list(map(str, layer["data"])), layer["width"]
    rows = (",".join(gids[start : start + width]) for start in range(0, len(gids), width))
    data = SubElement(_element(root, "layer", layer, "type", "x", "y"), "data", encoding="csv")
    data.text = "\n" + ",\n".join(rows) + "\n"


def _object(group: Element, shape: _Json) -> None:
    element = _element(group, "object", shape, "point", "width", "height", "rotation", "visible")
    if "polyline" in shape:
        points = " ".join(f"{vertex['x']},{vertex['y']}" for vertex in shape["polyline"])
        SubElement(element, "polyline", points=points)
    else:
        SubElement(element, "point")


def _element(parent: Element | None, tag: str, part: _Json, *unwanted: str) -> Element:
    attributes = {
        key: str(int(value) if isinstance(value, bool) else value)
        for key, value in part.items()
        if key not in unwanted and not isinstance(value, list)
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if part.get("properties"):
        properties = SubElement(element, "properties")
        for each in part["properties"]:
            value = str(each["value"]).lower() if each["type"] == "bool" else each["value"]
            SubElement(properties, "property", each | {"value": value})
    return element
