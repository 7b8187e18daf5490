"""Attached platoons that leave their company as a counter of their own (OR-6, MV-9)."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine.model.base import PlatoonId, UnitId
from engine.model.forces import Catalogue, Kind, Platoon, Unit
from engine.model.hexes import Hex
from engine.model.state import State
from engine.model.view import View
from engine.rules import units
from engine.rules.table import Table


def parted(world: State | View, unit: Unit, leaving: Collection[PlatoonId]) -> tuple[Unit, Unit]:
    """What is left of the unit, and the independent unit, both still in its hex."""
    platoons = [platoon for platoon in unit.platoons if platoon.id in leaving]
    first = platoons[0]
    part = Unit(
        id=UnitId(f"{first.id}-{world.turn}{world.step[0]}"),
        side=unit.side,
        name=f"{first.name}{' group' if len(platoons) > 1 else ''} from {unit.label or unit.name}",
        label=f"{unit.label}*",
        kind=_kind_of(platoons, world.catalogue),
        command=unit.command,
        hex=unit.hex,
        platoons=(),
        independent=True,
        supply=unit.supply,
        ammunition_used=unit.ammunition_used,
        withdrawn=unit.withdrawn,
    )
    staying = (platoon for platoon in unit.platoons if platoon.id not in leaving)
    return units.reshaped(world, unit, staying), units.reshaped(world, part, platoons)


def let_go(table: Table, parent: UnitId, part: Unit) -> None:
    unit, leaving = table.units[parent], {platoon.id for platoon in part.platoons}
    table.put(units.reshaped(table, unit, (p for p in unit.platoons if p.id not in leaving)))


def set_up(table: Table, part: Unit, hex: Hex, rule: str) -> None:
    part = table.enter(replace(part, hex=hex, moved=True, ever_moved=True))
    text = f"is now an independent unit in {table.board.named(hex)}, under the corps commander."
    table.tell_of(part, "detached", rule, text)


def _kind_of(platoons: Sequence[Platoon], catalogue: Catalogue) -> Kind:
    """That of the arm which is worth most."""
    worth: Counter[Kind] = Counter({"infantry": 0})
    for element in (e for platoon in platoons for e in platoon.elements if e.men):
        type = catalogue[element.type]
        if type.role == "gun":
            worth["guns"] += type.points
        elif type.role != "vehicle":
            worth["infantry"] += type.points
        elif not type.seats and not type.tows:
            worth["armor" if type.armored else "recon"] += type.points
    return worth.most_common(1)[0][0]
