"""All of a turn's results, applied together (RT-3)."""

from collections.abc import Mapping

from engine.model.base import Side
from engine.model.battles import Battle, Capture, Result
from engine.model.forces import Unit
from engine.model.hexes import Hex
from engine.model.offers import Refused
from engine.rules import experience, missions, reserves, retreats, units
from engine.rules.results import losses
from engine.rules.results.rosters import check_result
from engine.rules.results.verdicts import Verdict, judge
from engine.rules.table import Table


def run(table: Table, results: Mapping[Hex, Result]) -> None:
    """Raises Refused unless every battle, and no other hex, has a result that fits it."""
    state, battles = table.opening, missions.in_map_order(table.state.battles)
    if missing := [battle.hex for battle in battles if battle.hex not in results]:
        raise Refused("RE-1", f"The battle in {missing[0]} has no result.", missing[0])
    for hex, result in sorted(results.items()):
        check_result(state, hex, result)
    captured: list[Battle] = []
    held: list[Battle] = []
    for battle in battles:
        result = losses.spread(state, battle.hex, results[battle.hex], table.dice)
        verdict = judge(state, battle.hex, result)
        _take_losses(table, battle, result, verdict)
        (captured if verdict.retreats == battle.defender else held).append(battle)
    table.change(battles={})
    captures = [_capture(table, battle) for battle in captured]
    advances = {
        capture.hex: min(table.present(capture.origins), key=units.retreat_order)
        for capture in captures
        if capture.origins
    }
    _retreat(table, {battle.hex for battle in captured}, advances)
    for hex, winner in advances.items():
        text = f"advanced into {table.board.named(hex)}."
        table.tell_of(table.move(table.units[winner.id], hex), "advanced", "RT-3", text)
    for battle in held:
        reserves.stop_on_the_way_back(table, battle)
    table.change(captures=tuple(captures))


def _take_losses(table: Table, battle: Battle, result: Result, verdict: Verdict) -> None:
    state = table.state
    won = f"won by the {state.armies[verdict.winner].name}" if verdict.winner else "drawn"
    text = f"The battle of {table.board.named(battle.hex)} was {won}: {verdict.reason}."
    table.announce("result", verdict.rule, text, battle.hex)
    holder = battle.attacker if verdict.retreats == battle.defender else battle.defender
    tolls = {
        side: losses.take(table, battle, side, result, holds_hex=side == holder)
        for side in table.sides
    }
    for side in table.sides:
        survivors, destroyed = tolls[side][0], tolls[state.enemy_of(side)][1]
        for unit in _involved(table, battle, side):
            experience.award(
                table, unit, survivors, won=side == verdict.winner, destroyed=destroyed
            )
    if verdict.retreats:
        for unit in table.present(battle.forces[verdict.retreats].units):
            retreats.fall_back(table, unit)


def _involved(table: Table, battle: Battle, side: Side) -> list[Unit]:
    force = battle.forces[side]
    return table.present(dict.fromkeys((*force.units, *(s.unit for s in force.support))))


def _capture(table: Table, battle: Battle) -> Capture:
    """A unit with a gun that it cannot tow cannot advance (UN-5)."""
    able = (unit for unit in table.present(battle.assault) if not unit.profile.untowed_guns)
    return Capture(battle.hex, battle.attacker, {unit.id: unit.hex for unit in able})


def _retreat(table: Table, lost_hexes: set[Hex], advances: retreats.Advances) -> None:
    withdrawn = [unit for unit in table.units.values() if unit.withdrawn]
    for unit in sorted(withdrawn, key=units.retreat_order):
        if unit.hex in lost_hexes:
            retreats.retreat(table, unit, "RT-3", "lost the battle", advances=advances)
        elif retreats.Ways(table, unit, advances).in_zoc(unit.hex):
            retreats.retreat(table, unit, "RT-3", "had to get out of enemy ZOC", advances=advances)
