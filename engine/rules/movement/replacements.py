"""Replacement points (MV-10)."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.model.base import UnitId
from engine.model.forces import Element, Unit
from engine.rules import supply, units
from engine.rules.table import Table
from engine.rules.wording import counted


def vacancies(setting: units.Setting, unit: Unit) -> list[Element]:
    """The squads that one point would fill: the lost first, then the weakest."""
    catalogue, rules = setting.catalogue, setting.rules
    squads = [e for p in unit.platoons for e in p.elements if catalogue[e.type].role == "squad"]
    # A company that has taken in another's remains does not grow past OR-3's limit.
    room = max(0, rules.organization.max_squads - unit.profile.squads)
    lost = [squad for squad in squads if not squad.men][:room]
    weak = [squad for squad in squads if 0 < squad.men < catalogue[squad.type].men]
    weak.sort(key=lambda squad: squad.men / catalogue[squad.type].men)
    return (lost + weak)[: rules.movement.replacement_squads]


def with_a_line(table: Table, companies: Iterable[Unit]) -> set[UnitId]:
    companies = list(companies)
    sides = {unit.side for unit in companies}
    supplied = {side: supply.supplied_hexes(table.freeze(), side) for side in sides}
    return {unit.id for unit in companies if unit.hex in supplied[unit.side]}


def take(
    table: Table,
    companies: Collection[UnitId],
    supplied_before: Collection[UnitId],
    met_zoc: Collection[UnitId],
) -> None:
    """When movement ends. A point that fails is kept."""
    supplied_after = with_a_line(table, table.present(companies))
    for unit in table.present(companies):
        if unit.withdrawn or unit.id in met_zoc:
            fault = "it was in enemy ZOC"
        elif unit.id not in supplied_before or unit.id not in supplied_after:
            fault = "it had no supply line"
        elif not vacancies(table, unit):
            fault = "its losses left with the platoons that broke off"
        else:
            _fill(table, unit)
            continue
        table.tell_of(unit, "no-replacements", "MV-10", f"took no replacements: {fault}.")


def _fill(table: Table, unit: Unit) -> None:
    squads = []
    for squad in vacancies(table, unit):
        size = table.catalogue[squad.type].men
        # The new men are Green, with no points to add to the average (UN-7).
        points = round(squad.experience * squad.men / size)
        squads.append(replace(squad, men=size, experience=points, elite=False))
    filled = table.put(units.with_elements(table, unit, squads))
    men = filled.profile.men - unit.profile.men
    table.draft(unit.side, men)
    points_left = table.state.replacements
    table.change(replacements={**points_left, unit.side: points_left[unit.side] - 1})
    text = f"took {counted(men, 'replacement')} into {counted(len(squads), 'squad')}."
    table.tell_of(unit, "replacements", "MV-10", text)
