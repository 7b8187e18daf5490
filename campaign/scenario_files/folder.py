"""The files of a scenario's folder, put together."""

import re
import unicodedata
from pathlib import Path

from campaign.scenario_files import terms
from campaign.scenario_files.forces import read_forces
from campaign.scenario_files.seats import SeatPlan, read_seats
from campaign.scenario_files.setting import Setting
from campaign.scenario_files.tables import Tables
from campaign.scenario_files.tabletop import read_tabletop
from documents import DocumentError, read
from engine.model.base import Value
from engine.model.board import Board
from engine.model.scenario import Scenario
from maps.files import read_map
from maps.theater import Theater, read_theater
from tactics.refereed.systems import Tabletop

_REQUIRED = ("scenario", "map", "catalogue", "tables", "forces")
_OPTIONAL = ("seats", "strategic", "tabletop")


class ScenarioFiles(Value):
    slug: str
    """From the folder's name."""
    description: str
    scenario: Scenario
    seat_plans: dict[int, tuple[SeatPlan, ...]]
    """By the number of players."""
    theater: Theater | None = None
    """The strategic map (MP-4)."""
    tabletop: Tabletop | None = None


def read_scenario(folder: Path) -> ScenarioFiles:
    """Raises DocumentError, which names the file, the line and the cause."""
    paths = _paths(folder)
    setting = Setting(read(paths["scenario"]), Board(read_map(paths["map"])))
    tables = Tables(read(paths["catalogue"]), read(paths["tables"]))
    forces = read_forces(read(paths["forces"]), tables, setting)
    first, second = setting.armies.values()
    scenario = Scenario(
        name=setting.file.name,
        map=setting.board.data,
        catalogue=dict(tables.types),
        armies=(first, second),
        commands=tuple(forces.commands.values()),
        units=forces.units,
        turns=setting.calendar.turns,
        last_turn=terms.last_turn(setting),
        markers=setting.markers,
        objectives=tuple(terms.objectives(setting)),
        schedule=terms.schedule(setting, forces.arrivals),
        halts=tuple(terms.halts(setting)),
        restrictions=tuple(terms.restrictions(setting, forces.commands)),
        trps_from=terms.trps_from(setting),
        rules=setting.rules(),
        awards=setting.file.awards,
    )
    seats = read(paths["seats"]) if "seats" in paths else None
    sides = (first.side, second.side)
    return ScenarioFiles(
        slug=_slug(folder.resolve().name),
        description=setting.file.description,
        scenario=scenario,
        seat_plans=read_seats(seats, setting, forces.commands),
        theater=read_theater(paths["strategic"], sides) if "strategic" in paths else None,
        tabletop=read_tabletop(read(paths["tabletop"]), tables.types, sides)
        if "tabletop" in paths
        else None,
    )


def _paths(folder: Path) -> dict[str, Path]:
    """Each file by its stem. Its name may be in any case, and end in .yml."""
    try:
        found = sorted(folder.iterdir())
    except OSError as error:
        cause = f"cannot be read as a scenario's folder: {error.strerror}"
        raise DocumentError(str(folder), cause) from error
    paths: dict[str, Path] = {}
    for path in found:
        stem = path.stem.lower()
        if stem in _REQUIRED + _OPTIONAL and path.suffix.lower() in (".yaml", ".yml"):
            if stem in paths:
                raise DocumentError(str(folder), f"has both {paths[stem].name} and {path.name}")
            paths[stem] = path
    if missing := [f"{stem}.yaml" for stem in _REQUIRED if stem not in paths]:
        raise DocumentError(str(folder), f"lacks {', '.join(missing)}")
    return paths


def _slug(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain)) or "scenario"
