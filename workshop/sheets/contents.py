"""What each sheet holds for a scenario, as a value for each column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import msgspec

from campaign.scenario_files.roster import Row
from campaign.scenario_files.tables import TablesFile
from campaign.scenario_files.writing import lean
from documents import fold
from documents.tables import Cells
from engine.model.forces import BONUSES, ElementType
from workshop.parts import Parts
from workshop.sheets.layout import COMPANIES, ELEMENTS, FORCES, LEVELS, PLATOONS, Column, Layout

Line = dict[str, str | int]
"""By the key of each column that is not blank."""


@dataclass(frozen=True)
class Contents:
    roster: tuple[Row, ...]
    tables: TablesFile
    catalogue: Mapping[str, ElementType]

    @classmethod
    def of(cls, parts: Parts) -> "Contents":
        return cls(parts.roster, parts.tables, parts.catalogue)

    def lines(self, layout: Layout) -> list[Line]:
        if layout is FORCES:
            return [_unit(row) for row in self.roster]
        sources: dict[Layout, Mapping[str, msgspec.Struct]] = {
            COMPANIES: self.tables.companies,
            PLATOONS: self.tables.platoons,
            ELEMENTS: self.catalogue,
        }
        return [_line([("id", id), *lean(item).items()]) for id, item in sources[layout].items()]

    def grid(self, layout: Layout) -> list[Cells]:
        """The header, and then the rows."""
        columns = self.columns(layout)
        rows = ([line.get(column.key) for column in columns] for line in self.lines(layout))
        return [[column.heading for column in columns], *rows]

    def columns(self, layout: Layout) -> list[Column]:
        """Those to write: the usual ones, and any for formations that go deeper."""
        depth = max((len(row.formations) for row in self.roster), default=0)
        return [column for column in layout.columns if column.help or column.key in LEVELS[:depth]]


def _unit(row: Row) -> Line:
    fields = msgspec.structs.asdict(row)
    del fields["formations"], fields["bonuses"], fields["command_name"]
    fields |= {"command": row.command_name, "command_id": row.command}
    fields |= dict(zip(LEVELS, row.formations, strict=False))
    fields |= {f"{bonus}_bonus": getattr(row.bonuses, bonus) or None for bonus in BONUSES}
    return _line(fields.items())


def _line(fields: Iterable[tuple[str, object]]) -> Line:
    return {key: cell for key, value in fields if (cell := _cell(value)) != ""}


def _cell(value: object) -> str | int:
    if isinstance(value, dict):
        return ", ".join(f"{fold(id)}: {count}" for id, count in value.items())
    if isinstance(value, bool):
        return "yes" if value else ""
    return value if isinstance(value, int) else str(value or "")
