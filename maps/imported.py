"""What an import of another program's map gives: the map, and what was left out of it."""

from typing import NamedTuple

from engine.model.board import MapData

OFF_MAP = "as off the map"

_EXAMPLES = 5


class Imported(NamedTuple):
    map: MapData
    notes: tuple[str, ...]
    """Sentences on whatever was left out or changed."""


class Notes:
    """Gathers like cases under one heading, so that a large file still gives a short report."""

    def __init__(self) -> None:
        self._cases: dict[str, dict[str, int]] = {}

    def add(self, heading: str, case: str = "") -> None:
        cases = self._cases.setdefault(heading, {})
        if case:
            cases[case] = cases.get(case, 0) + 1

    def left_out(self, why: str, case: str) -> None:
        self.add(f"Left out, {why}", case)

    def sentences(self) -> tuple[str, ...]:
        return tuple(_sentence(heading, cases) for heading, cases in self._cases.items())


def _sentence(heading: str, cases: dict[str, int]) -> str:
    if not cases:
        return f"{heading}."
    commonest = sorted(cases, key=lambda case: -cases[case])
    shown = [
        case[:80] + (f" ({cases[case]:,} times)" if cases[case] > 1 else "")
        for case in commonest[:_EXAMPLES]
    ]
    rest = sum(cases[case] for case in commonest[_EXAMPLES:])
    return f"{heading}: {'; '.join(shown)}{f'; and {rest:,} more' if rest else ''}."
