"""The last pass over the OpenAPI schema, which describes each type that an operation names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from engine.model.orders import Order
from orders.api.notes import describe_fields
from orders.api.schema import TYPE

_PREFIX = "#/components/schemas/"


def describe_types(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    # Parts of it belong to the endpoints' decorators, and must serve the next schema too.
    result = {key: _copied(value) for key, value in result.items()}
    places = [node for node in _objects(result) if TYPE in node]
    kinds = [Order, *dict.fromkeys(place[TYPE] for place in places)]
    schemas, components = msgspec.json.schema_components(
        kinds, schema_hook=_digest, ref_template=_PREFIX + "{name}"
    )
    describe_fields(kinds, components)
    described = dict(zip(kinds, schemas, strict=True))
    for place in places:
        place.update(described[place.pop(TYPE)])
    # Its orders are read one by one, and leniently, so its own type cannot say what they are.
    components["Batch"]["properties"]["orders"]["items"] = described[Order]
    names = _short_names(components)
    result.setdefault("components", {})["schemas"] = {
        names[name]: components[name] for name in sorted(components, key=names.__getitem__)
    }
    for node in _objects(result):
        _rename(node, names)
    return result


def _copied(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _copied(value) for key, value in node.items()}
    return [_copied(item) for item in node] if isinstance(node, list) else node


def _objects(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from _objects(inner)


def _short_names(names: Iterable[str]) -> dict[str, str]:
    """Types that share a name come with their modules. The engine's keeps the plain name."""
    namesakes = defaultdict(list)
    for name in sorted(names, key=lambda name: (not name.startswith("engine."), len(name), name)):
        namesakes[name.rpartition(".")[2]].append(name)
    short = {}
    for plain, (first, *others) in namesakes.items():
        short[first] = plain
        for name in others:
            parts = re.split(r"[._]", name)[:-1]
            choices = ("".join(map(str.title, parts[:n])) + plain for n in range(2, len(parts) + 1))
            taken = {*short.values(), *namesakes}
            short[name] = next((choice for choice in choices if choice not in taken), name)
    return short


def _rename(node: dict[str, Any], names: dict[str, str]) -> None:
    """A discriminator's mapping holds references too."""
    for key, value in node.items():
        if isinstance(value, str) and value.startswith(_PREFIX):
            name = value.removeprefix(_PREFIX)
            node[key] = _PREFIX + names.get(name, name)


def _digest(kind: type) -> dict[str, Any]:
    return {"type": "string", "description": f"The digest of the {kind.__name__.lower()}."}
