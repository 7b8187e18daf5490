"""Taking a battle's losses (RE-1, RE-5, AT-2)."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from engine.dice import Dice
from engine.model.base import ElementId, Side
from engine.model.battles import Battle, Result, SideResult
from engine.model.forces import Element, Unit
from engine.model.hexes import Hex
from engine.model.state import State, Tally
from engine.rules import supply, units
from engine.rules.results import recovery
from engine.rules.results.rosters import Fighter, roster
from engine.rules.table import Table
from engine.rules.wording import tallied


def spread(
    state: State, hex: Hex, result: Result, dice: Dice, *, sparing: Collection[ElementId] = ()
) -> Result:
    """The result with each company's total spread over its elements, ready to be corrected.

    None of it falls on `sparing`: those who were held out of the fight (BS-2).
    """
    sides = {}
    for side, figures in result.sides.items():
        fighters, losses = roster(state, state.battles[hex].forces[side]), Counter(figures.losses)
        for id, total in sorted(figures.totals.items()):
            own = [
                element for unit, element in fighters if unit.id == id and element.id not in sparing
            ]
            fit = [e.id for e in own for _ in range(e.men - losses[e.id])]
            for casualty in range(total - sum(losses[element.id] for element in own)):
                losses[fit.pop(dice.roll(len(fit), "RE-1", id, casualty) - 1)] += 1
        sides[side] = replace(figures, losses=dict(losses), totals={})
    return replace(result, sides=sides)


def take(
    table: Table, battle: Battle, side: Side, result: Result, *, holds_hex: bool
) -> tuple[set[ElementId], float]:
    """Returns the elements that came through, and the share of its strength that the side lost."""
    fighters = roster(table.opening, battle.forces[side])
    figures = result.sides.get(side, SideResult())
    if side == result.surrendered:
        figures = SideResult(losses={element.id: element.men for _, element in fighters})
    men = {e.id: e.men - figures.losses.get(e.id, 0) for _, e in fighters}
    before = units.strength((element for _, element in fighters), table.catalogue)
    after = units.strength(
        (replace(e, men=men[e.id]) for _, e in fighters if e.id not in figures.damage),
        table.catalogue,
    )
    salvage = recovery.salvage(table, fighters, men, figures.damage, holds_hex=holds_hex)
    for unit in table.present(dict.fromkeys(fighter.unit.id for fighter in fighters)):
        supply.use_ammunition(table, unit)
        if unit.id not in battle.forces[side].units:
            _replace_spotters(table, unit, fighters, salvage.men)
        elif side == result.surrendered:
            table.tell_of(
                unit, "surrendered", "RE-5", f"surrendered in the battle of {battle.hex}."
            )
            table.destroy(unit)
        else:
            _reduce(table, table.units[unit.id], salvage)
    survivors = {id for id, left in salvage.men.items() if left}
    return survivors, 1 - after / before if before else 0.0


def _reduce(table: Table, unit: Unit, salvage: recovery.Salvage) -> None:
    own = {element.id for element in unit.elements}
    repairs = [repair for repair in salvage.repairs if repair.element.id in own]
    reduced = units.with_men(table, unit, salvage.men)
    # Crewmen who pass between units are taken off one's losses and put on another's.
    gone = table.reduce(reduced, away=units.tally((r.element for r in repairs), table.catalogue))
    table.change(repairs=(*table.state.repairs, *repairs))
    shown = Tally(max(0, gone.men), gone.vehicles, gone.guns)
    table.tell_of(unit, "losses", "RE-1", f"lost {tallied(shown)} in the battle.")
    for repair in repairs:
        turns = repair.due - table.state.turn
        name = table.catalogue[repair.element.type].name
        when = "next turn" if turns == 1 else f"in {turns} turns"
        table.tell_of(unit, "recovered", "RE-7", f"will have one {name} back from repair {when}.")


def _replace_spotters(
    table: Table, unit: Unit, fighters: list[Fighter], men: dict[ElementId, int]
) -> None:
    """An artillery spotter that is killed is replaced by a Green one (AT-2)."""
    lent = [element for owner, element in fighters if owner.id == unit.id]
    unit = table.units[unit.id]
    killed = [spotter for spotter in lent if not men[spotter.id] and unit.kind == "artillery"]
    green = [Element(spotter.id, spotter.type, spotter.men) for spotter in killed]
    hurt = units.with_men(table, unit, {spotter.id: men[spotter.id] for spotter in lent})
    table.reduce(units.with_elements(table, hurt, green))
    for spotter in green:
        table.write_off(unit.side, Tally(spotter.men))
        table.draft(unit.side, spotter.men)
        table.tell_of(unit, "spotter-lost", "AT-2", "lost a spotter, and has a Green one instead.")
