"""What each side has in a battle, and whether a result's figures fit it (RE-1)."""

from typing import NamedTuple

from engine.model.base import Side
from engine.model.battles import Force, Result, SideResult
from engine.model.forces import Element, Unit
from engine.model.hexes import Hex
from engine.model.offers import Refused
from engine.model.state import State
from engine.model.view import View

MAX_MORALE = 100


class Fighter(NamedTuple):
    unit: Unit
    """The unit that it belongs to. A lent spotter's is not in the battle."""
    element: Element


def roster(world: State | View, force: Force) -> list[Fighter]:
    """The force's elements, less its spotters that are lent away, and with those lent to it."""
    lent = {support.spotter for support in force.support}
    owners = dict.fromkeys((*force.units, *(support.unit for support in force.support)))
    return [
        Fighter(unit, element)
        for unit in (world.units[id] for id in owners)
        for element in unit.elements
        if element.id in lent or (unit.id in force.units and not _lent_away(world, unit, element))
    ]


def morale_of(figures: SideResult, fighters: list[Fighter]) -> int | None:
    """As given, or the share of the men that is still fit, rounded half up."""
    if figures.morale is not None or figures.fit is None:
        return figures.morale
    return fit_share(figures.fit, sum(fighter.element.men for fighter in fighters))


def fit_share(fit: int, men: int) -> int:
    men = max(1, men)
    return (2 * MAX_MORALE * fit + men) // (2 * men)


def check_result(state: State, hex: Hex, result: Result) -> None:
    """Raises Refused, naming the side and the element, unless the result can be applied."""
    battle = state.battles.get(hex)
    if battle is None:
        raise Refused("RE-1", f"There is no battle in {hex}.", hex)
    endings = result.conceded, result.surrendered, result.collapsed, result.at_fault
    gave_up = [side for side in endings if side]
    if len(gave_up) > 1:
        raise Refused("RE-4", "A battle ends in one withdrawal, surrender or fault at most.", hex)
    for side in (*gave_up, *result.sides):
        if side not in battle.forces:
            raise Refused("RE-1", f"“{side}” is not a side in this battle.", hex)
    for side, force in sorted(battle.forces.items()):
        figures, fighters = result.sides.get(side, SideResult()), roster(state, force)
        _check_figures(state, side, figures, fighters)
        _check_losses(state, side, figures, fighters)
        morale, name = morale_of(figures, fighters), state.armies[side].name
        if morale is None and not gave_up:
            raise Refused("RE-1", f"Give the morale of the {name}, or their men fit.", hex)
        least = state.rules.results.concede_morale
        if side == result.conceded and morale is not None and morale <= least:
            text = f"The {name} may ask to withdraw only with morale above {least}, not {morale}."
            raise Refused("RE-4", text, hex)
    flags = state.rules.results.meeting_flags
    if (held := sum(figures.flags for figures in result.sides.values())) > flags:
        raise Refused("RE-1", f"The sides hold {held} flags, and there are only {flags}.", hex)


def _lent_away(world: State | View, unit: Unit, element: Element) -> bool:
    if element.id not in unit.supports:
        return False
    if isinstance(world, View):
        forces = [battle.force for battle in world.battles.values()]
    else:
        forces = [battle.forces[unit.side] for battle in world.battles.values()]
    return any(support.spotter == element.id for force in forces for support in force.support)


def _check_figures(state: State, side: Side, figures: SideResult, fighters: list[Fighter]) -> None:
    name, men = state.armies[side].name, sum(fighter.element.men for fighter in fighters)
    for what, value, most in (
        ("morale", figures.morale, MAX_MORALE),
        ("men fit", figures.fit, men),
        ("flags", figures.flags, state.rules.results.meeting_flags),
    ):
        if value is not None and not 0 <= value <= most:
            raise Refused("RE-1", f"The {what} of the {name} must be 0 to {most}, not {value}.")


def _check_losses(state: State, side: Side, figures: SideResult, fighters: list[Fighter]) -> None:
    name, present = state.armies[side].name, {f.element.id: f for f in fighters}
    for id in (*figures.losses, *figures.damage):
        if id not in present:
            raise Refused("RE-1", f"The {name} have no element “{id}” in this battle.")
        unit, element = present[id]
        type, lost = state.catalogue[element.type], figures.losses.get(id, 0)
        what = f"{type.name} ({id}) of {unit.name}"
        if not 0 <= lost <= element.men:
            raise Refused("RE-1", f"{what} can lose 0 to {element.men} men, not {lost}.")
        if id in figures.damage and type.role not in ("vehicle", "gun"):
            raise Refused("RE-7", f"{what} is neither a vehicle nor a gun.")
    for unit_id, total in figures.totals.items():
        own = [fighter for fighter in fighters if fighter.unit.id == unit_id]
        if not own:
            raise Refused("RE-1", f"The {name} have no unit “{unit_id}” in this battle.")
        least = sum(figures.losses.get(fighter.element.id, 0) for fighter in own)
        most = sum(fighter.element.men for fighter in own)
        if not least <= total <= most:
            text = f"{own[0].unit.name} can lose {least} to {most} men in all, not {total}."
            raise Refused("RE-1", text)
