"""Values as the YAML that `documents` reads back."""

import datetime
from functools import cache
from typing import Any

import msgspec
import yaml

_WIDTH = 100
_KEYWORDS = {"null", "true", "false"}


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        """PyYAML would leave `tRUE` bare, and write some line breaks so that they are lost."""
        style = '"' if data.lower() in _KEYWORDS or not data.isprintable() else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def yaml_text(value: object) -> str:
    return yaml.dump(
        lean(value),
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=_WIDTH,
    )


def lean(value: Any) -> Any:
    """As lists and dicts, without the fields that have their defaults."""
    if isinstance(value, msgspec.Struct):
        given = ((name, getattr(value, name), usual) for name, usual in _defaults(type(value)))
        return {name: lean(item) for name, item, usual in given if item != usual}
    if isinstance(value, dict):
        return {lean(key): lean(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [lean(item) for item in value]
    return value.isoformat() if isinstance(value, datetime.date) else value


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, object]]:
    return [
        (f.name, f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory())
        for f in msgspec.structs.fields(kind)
    ]
