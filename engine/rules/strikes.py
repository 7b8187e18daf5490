"""Aircraft and shells, settled as soon as the turn's battles are fixed (AR-4, AT-3)."""

from collections import Counter
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from engine.dice import Dice
from engine.model.base import ElementId, Side
from engine.model.battles import Strike
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.state import State, Tally
from engine.rules import artillery, missions, supply, units
from engine.rules.table import Table
from engine.rules.wording import tallied

Striker = Callable[[State, Strike, Dice], Mapping[ElementId, int]]
"""The means of settling a strike. It gives the men that each of the target's elements loses."""


def fix_battles(table: Table, strike: Striker | None) -> None:
    """With no means of settling them, strikes cause no losses."""
    barrages = table.state.barrages
    sorties = Counter((sortie.hex, sortie.side) for sortie in table.state.ground_attacks)
    for hex, side in sorted({(barrage.hex, barrage.side) for barrage in barrages}):
        if target := table.enemy_at(side, hex):
            here = (barrage for barrage in barrages if (barrage.hex, barrage.side) == (hex, side))
            falls = [
                Strike(hex, target.id, 0, barrage.shells, barrage.caliber, f"b{number}")
                for number, barrage in enumerate(here)
            ]
            _hit(table, target, falls, strike, "AT-3", "was shelled")
    _drop_empty_battles(table)
    for (hex, side), aircraft in sorted(sorties.items()):
        _ground_attack(table, side, hex, aircraft, strike)
    _drop_empty_battles(table)
    artillery.lend_spotters(table)
    # Only now, so that all of a turn's shells come from the same load (SU-5).
    for unit in table.present(barrage.unit for barrage in barrages):
        supply.use_ammunition(table, unit)
    table.change(barrages=(), ground_attacks=())


def _ground_attack(
    table: Table, side: Side, hex: Hex, aircraft: int, strike: Striker | None
) -> None:
    if battle := table.state.battles.get(hex):
        missions.store(table, replace(battle, aircraft={**battle.aircraft, side: aircraft}))
    elif target := table.enemy_at(side, hex):
        raid = Strike(hex, target.id, aircraft, key="air")
        lost = _hit(table, target, [raid], strike, "AR-4", "was attacked from the air")
        # In hundredths, so that a claim is no round multiple that gives the truth away.
        spread = 100 * (table.rules.air.max_claim - 1) + 1
        boast = 99 + table.dice.roll(spread, "AR-4", "claim", hex)
        claim = Tally(*((n * boast + 50) // 100 for n in (lost.men, lost.vehicles, lost.guns)))
        text = (
            f"The pilots found the enemy in {table.board.named(hex)}, and claim {tallied(claim)}."
        )
        table.tell(side, "claim", "AR-4", text, hex=hex)


def _hit(
    table: Table, target: Unit, falls: list[Strike], strike: Striker | None, rule: str, how: str
) -> Tally:
    """One line for them all, so that the target cannot count the enemy's batteries (IN-3)."""
    lost = Tally()
    for fall in falls:
        if unit := table.units.get(target.id):
            losses = strike(table.freeze(), fall, table.dice) if strike else {}
            left = {e.id: max(0, e.men - losses[e.id]) for e in unit.elements if e.id in losses}
            lost += table.reduce(units.with_men(table, table.mark(unit, attacked=True), left))
    text = f"{how} in {table.board.named(target.hex)}, and lost {tallied(lost)}."
    table.tell_of(target, "struck", rule, text)
    return lost


def _drop_empty_battles(table: Table) -> None:
    """A strike may leave nobody to attack a hex, or nobody to fight for it."""
    for battle in missions.in_map_order(table.state.battles):
        for side, force in battle.forces.items():
            battle = missions.with_force(
                battle,
                side,
                units=tuple(id for id in force.units if id in table.units),
                reserves=tuple(r for r in force.reserves if r.unit in table.units),
            )
        battle = replace(battle, assault=tuple(id for id in battle.assault if id in table.units))
        missions.store(table, battle)
        if not (battle.assault and battle.forces[battle.defender].units):
            table.change(battles={h: b for h, b in table.state.battles.items() if h != battle.hex})
            text = f"There is no battle in {table.board.named(battle.hex)}: a side has nobody left."
            table.announce("no-battle", "BM-2", text, battle.hex)
