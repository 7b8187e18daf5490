"""An order as a person or a program writes it, made into the engine's."""

import re
from collections.abc import Mapping
from typing import Any, get_args

import msgspec

from engine.model.hexes import Hex, LabelError, parse_hex, parse_hexes
from engine.model.orders import MAX_ROUTE, Order
from engine.model.view import View

_TYPES = {str(kind.__struct_config__.tag): kind for kind in get_args(Order)}
KINDS = tuple(_TYPES)

MAX_TYPED = 20 * MAX_ROUTE
_LONGEST_MESSAGE = 200
_COMPLAINT = re.compile(r"(?P<message>.*?)(?: - at (?:`key` in )?`\$\.?(?P<path>.*)`)?", re.DOTALL)
_NAMED_FIELD = re.compile(r"Object (?:missing required|contains unknown) field `(.*)`", re.DOTALL)


class MalformedError(ValueError):
    """The input is not of the right shape, whatever the rules may say of it."""

    def __init__(self, field: str, message: str) -> None:
        self.field, self.message = _clipped(field), _clipped(message)
        super().__init__(f"{self.field}: {self.message}")

    @classmethod
    def of(cls, error: msgspec.ValidationError) -> "MalformedError":
        found = _COMPLAINT.fullmatch(str(error))
        assert found
        path = [found["path"], *_NAMED_FIELD.findall(found["message"])]
        return cls(".".join(filter(None, path)), f"{found['message']}.")

    def inside(self, outer: str) -> "MalformedError":
        return MalformedError(f"{outer}.{self.field}".rstrip("."), self.message)


def read_order(view: View, data: Mapping[str, Any]) -> Order:
    """Hexes may be in any case, and a list of them may be typed text. Raises MalformedError."""
    if data.get("kind") not in KINDS:
        raise MalformedError(
            "kind", "This is no kind of order. The offers list those you may give."
        )
    fields = dict(data)
    for name, read in (("hex", _hex), ("hexes", _hexes), ("route", _hexes)):
        if fields.get(name) is not None:
            try:
                fields[name] = read(fields[name])
            except LabelError as error:
                raise MalformedError(name, f"{error}.") from error
    if fields.get("route"):
        fields["route"] = _from_next_hex(view, fields.get("unit"), fields["route"])
    for name in ("hexes", "route"):
        if (count := len(fields.get(name) or ())) > MAX_ROUTE:
            raise MalformedError(name, f"Give {MAX_ROUTE} hexes at most, not {count}.")
    try:
        order: Order = msgspec.convert(fields, _TYPES[fields["kind"]])
    except msgspec.ValidationError as error:
        raise MalformedError.of(error) from error
    return order


def _hex(value: object) -> Hex:
    if not isinstance(value, str):
        raise LabelError("A hex is written as text, like C3")
    return parse_hex(value)


def _hexes(value: object) -> tuple[Hex, ...]:
    if not isinstance(value, str | list | tuple):
        raise LabelError("Give a list of hexes, or text like C3 C4 D5")
    if len(value) > MAX_TYPED:
        raise LabelError(f"Give {MAX_ROUTE} hexes at most")
    return parse_hexes(value) if isinstance(value, str) else tuple(map(_hex, value))


def _from_next_hex(view: View, unit: Any, route: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """People often begin with the hex that the unit is in; MV-1 lists only those it enters."""
    mover = view.units.get(unit) if isinstance(unit, str) else None  # type: ignore[call-overload]
    return route[1:] if mover and route[0] == mover.hex else route


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]}…"
