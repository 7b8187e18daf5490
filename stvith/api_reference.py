"""The API's reference, as a plain page made from its OpenAPI schema.

Swagger UI would need inline styles, which the content security policy forbids, and it fails
the accessibility checks.
"""

import json
import re
from functools import cache
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from stvith import api_schema

_REFERENCE = re.compile(r"\{\s*&quot;\$ref&quot;: &quot;#/components/schemas/(\w+)&quot;\s*\}")


class Operation(NamedTuple):
    title: str
    description: str
    parts: list[tuple[str, str, SafeString]]
    """Its parameters, body and replies: each one's name, description and shape."""


@login_not_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api_reference.html", _reference())


@cache
def _reference() -> dict[str, Any]:
    schema = api_schema.schema()
    return {
        "operations": [
            _operation(f"{method.upper()} {path}", operation)
            for path, methods in schema["paths"].items()
            for method, operation in methods.items()
        ],
        "types": [
            (name, _shown(type, 2)) for name, type in schema["components"]["schemas"].items()
        ],
    }


def _operation(title: str, operation: dict[str, Any]) -> Operation:
    parameters = [
        (f"{one['name']} ({one['in']})", one.get("description", ""), _shown(one["schema"]))
        for one in operation.get("parameters", ())
    ]
    bodies = {"Body": operation.get("requestBody"), **operation["responses"]}
    contents = [
        (name, one.get("description", ""), _body(one)) for name, one in bodies.items() if one
    ]
    return Operation(title, operation.get("description", ""), parameters + contents)


def _body(message: dict[str, Any]) -> SafeString:
    kinds = list(message.get("content", {}).values())
    return _shown(kinds[0].get("schema", {})) if kinds else SafeString()


def _shown(shape: dict[str, Any], indent: int | None = None) -> SafeString:
    """As JSON, in which each named type is a link."""
    text = escape(json.dumps(shape, indent=indent, ensure_ascii=False))
    return mark_safe(_REFERENCE.sub(r'<a href="#\1">\1</a>', text))
