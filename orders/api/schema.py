"""The OpenAPI schema, made from the same types that the API reads and writes."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from engine.model.orders import Order
from orders.api.shapes import Batch, Problem

F = TypeVar("F", bound=Callable[..., Any])

_REFERENCE = "#/components/schemas/{name}"
_PROBLEMS = {
    400: "Malformed: `field` names the place.",
    401: "Not signed in.",
    404: "You have no seat in such a campaign, or it has no such step.",
}
_WRITING_PROBLEMS = {
    403: "A session's request lacks its CSRF token.",
    409: "The step that the request names is not open.",
    415: "The body is not JSON.",
    422: "An order breaks a rule: see `refusals`.",
}

_components: dict[str, Any] = {}


class StructSchema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        for name, schema in _components.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
            self.registry.register_on_missing(component)
        return operation


def operation(
    name: str, gives: Any, *, body: Any = None, query: Any = None, writes: bool = False
) -> Callable[[F], F]:
    """Describe an Endpoint's method by the types of its reply, its body and its query."""
    problems = _PROBLEMS | (_WRITING_PROBLEMS if writes else {})
    return extend_schema(
        operation_id=name,
        request={"application/json": _described(body)} if body else None,
        parameters=[
            OpenApiParameter(field.name, _described(field.type), required=field.required)
            for field in (msgspec.structs.fields(query) if query else ())
        ],
        responses={200: OpenApiResponse(_described(gives), "Done.")}
        | {code: OpenApiResponse(_described(Problem), text) for code, text in problems.items()},
    )


@cache
def _described(kind: Any) -> dict[str, Any]:
    (schema,), components = msgspec.json.schema_components(
        [kind], schema_hook=_digest, ref_template=_REFERENCE
    )
    if kind is Batch:
        # Its orders are read one by one, and leniently, so its own type cannot say what they are.
        components["Batch"]["properties"]["orders"]["items"] = _described(Order)
    for name, component in components.items():
        if _components.setdefault(name, component) != component:
            raise TypeError(f"two types in the API are called {name}")
    return schema


def _digest(kind: type) -> dict[str, Any]:
    return {"type": "string", "description": f"The digest of the {kind.__name__.lower()}."}
