"""What an import would add, change and remove."""

from collections.abc import Iterator
from typing import Literal

from engine.model.base import Value
from workshop.sheets.contents import Contents, Line
from workshop.sheets.layout import LAYOUTS, Layout

Action = Literal["added", "changed", "removed"]


class Detail(Value):
    column: str
    before: str
    after: str


class Difference(Value):
    sheet: str
    action: Action
    id: str
    name: str
    details: tuple[Detail, ...]

    @property
    def summary(self) -> str:
        def words(detail: Detail) -> str:
            if self.action == "changed":
                return f"{detail.before or 'none'} → {detail.after or 'none'}"
            return detail.after or detail.before

        return "; ".join(f"{detail.column}: {words(detail)}" for detail in self.details)


def differences(before: Contents, after: Contents) -> tuple[Difference, ...]:
    return tuple(
        difference
        for layout in LAYOUTS.values()
        for difference in _between(layout, before.lines(layout), after.lines(layout))
    )


def _between(layout: Layout, before: list[Line], after: list[Line]) -> Iterator[Difference]:
    old = {line["id"]: line for line in before}
    for line in after:
        was = old.pop(line["id"], {})
        if was != line:
            yield _difference(layout, "changed" if was else "added", was, line)
    for was in old.values():
        yield _difference(layout, "removed", was, {})


def _difference(layout: Layout, action: Action, was: Line, now: Line) -> Difference:
    shown_apart = ("id",) if action == "changed" else ("id", "name")
    details = tuple(
        Detail(column.heading, str(was.get(column.key, "")), str(now.get(column.key, "")))
        for column in layout.columns
        if was.get(column.key) != now.get(column.key) and column.key not in shown_apart
    )
    line = now or was
    return Difference(
        layout.title, action, str(line["id"]), str(line.get("name", line["id"])), details
    )
