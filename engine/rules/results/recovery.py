"""Vehicles that are put back to work, and the crews of those that are not (RE-7)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.base import ElementId
from engine.model.battles import Damage
from engine.model.state import Absentee
from engine.rules.results.rosters import Fighter
from engine.rules.table import Table


class Salvage(NamedTuple):
    men: dict[ElementId, int]
    """What each element has once the crews have been shared out."""
    repairs: list[Absentee]


def salvage(
    table: Table,
    fighters: Sequence[Fighter],
    survivors: Mapping[ElementId, int],
    damage: Mapping[ElementId, Damage],
    *,
    holds_hex: bool,
) -> Salvage:
    catalogue = table.catalogue
    men = {id: 0 if id in damage else left for id, left in survivors.items()}
    wrecks = [fighter for fighter in fighters if fighter.element.id in damage]
    wrecks.sort(key=lambda wreck: (-catalogue[wreck.element.type].points, wreck.element.id))
    pool = sum(survivors[id] for id, how in damage.items() if how != "gun-damaged" and holds_hex)
    repairs = []
    for wreck in wrecks:
        id = wreck.element.id
        drove_away = damage[id] == "gun-damaged"
        crew = survivors[id] if drove_away else catalogue[wreck.element.type].men
        if not crew or (not drove_away and crew > pool):
            continue
        if turns := _turns_in_repair(table, id, damage[id]):
            pool -= 0 if drove_away else crew
            platoon = next(p.id for p in wreck.unit.platoons if wreck.element in p.elements)
            back = replace(wreck.element, men=crew)
            repairs.append(Absentee(wreck.unit.side, platoon, back, table.state.turn + turns))
    for _, element in fighters:
        type = catalogue[element.type]
        if type.role == "team" and men[element.id]:
            joining = min(pool, type.men - men[element.id])
            men[element.id] += joining
            pool -= joining
    return Salvage(men, repairs)


def _turns_in_repair(table: Table, id: ElementId, damage: Damage) -> int | None:
    rules = table.rules.results
    limits = {
        "abandoned": rules.abandoned_back,
        "immobilized": rules.immobilized_back,
        "gun-damaged": rules.gun_damaged_back,
        "destroyed": (),
    }[damage]
    roll = table.dice.roll(100, "RE-7", id)
    return next((turns for turns, limit in enumerate(limits, 1) if roll <= limit), None)
