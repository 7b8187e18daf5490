"""A simple model that settles a battle or a strike from the odds and a few dice.

Its figures are estimates, chosen so that an attack in the open succeeds about one time in three
at 2 to 1, and seldom fails at 4 to 1.
"""

from collections.abc import Iterable

from engine.dice import Dice
from engine.model.base import ElementId, Side
from engine.model.battles import Battle, Damage, Result, SideResult, Strike
from engine.model.forces import Element, Level, Unit
from engine.model.hexes import Hex
from engine.model.state import State
from engine.rules import engineers, experience, supply
from engine.rules.results.rosters import MAX_MORALE, roster

SKILL: dict[Level, float] = {
    "green": 0.85,
    "regular": 1.0,
    "veteran": 1.15,
    "crack": 1.3,
    "elite": 1.4,
}
COVER = 1.25
"""For defending heavy woods, a village or a town; and again for a ridge, and for a river."""
BATTLE_TURNS = 40
STANDARD_CALIBER = 105
SHELL_POINTS = 1.5
AIRCRAFT_POINTS = 150
WORKS_POINTS = 2
"""What a standard shell, an aircraft and a point of fortifications add to a side's strength."""
LUCK = 35
"""The percent by which a die may raise or lower a side's power."""
MORALE_CURVE = 0.6
LOSS_RATE = 0.3
"""The share that a side would lose if it had no power at all; half of that at even odds."""
SHELL_LOSS_RATE = 0.0004
AIRCRAFT_LOSS_RATE = 0.04
MAX_STRIKE_RATE = 0.3
WRECKS: tuple[Damage, ...] = (
    "destroyed",
    "destroyed",
    "destroyed",
    "abandoned",
    "immobilized",
    "gun-damaged",
)
_FINE = 1000


def ratio(state: State, battle: Battle) -> float:
    """The attacker's power to the defender's, before luck."""
    return _power(state, battle, battle.attacker) / _power(state, battle, battle.defender)


def settle(state: State, hex: Hex, dice: Dice) -> Result:
    battle, dice = state.battles[hex], dice.at(state.turn, state.step)
    power = {
        side: _power(state, battle, side)
        * (100 - LUCK - 1 + dice.roll(2 * LUCK + 1, "odds", "luck", hex, side))
        for side in (battle.attacker, battle.defender)
    }
    flags = state.rules.results.meeting_flags if battle.type == "meeting" else 0
    taken = round(flags * power[battle.attacker] / sum(power.values()))
    sides = {}
    for side, held in ((battle.attacker, taken), (battle.defender, flags - taken)):
        share = power[side] / sum(power.values())
        elements = [element for _, element in roster(state, battle.forces[side])]
        losses, damage = _casualties(state, elements, LOSS_RATE * (1 - share), dice, hex)
        morale = round(MAX_MORALE * share**MORALE_CURVE)
        sides[side] = SideResult(morale=morale, flags=held, losses=losses, damage=damage)
    return Result(sides)


def strike(state: State, strike: Strike, dice: Dice) -> dict[ElementId, int]:
    """The men lost to aircraft or shells. A vehicle or a gun that is hit is lost with its crew."""
    target = state.units[strike.target]
    rate = SHELL_LOSS_RATE * _weight(strike.shells, strike.caliber)
    rate += AIRCRAFT_LOSS_RATE * strike.aircraft
    dug_in = _works(state, strike.hex, target.side) / max(1, state.rules.engineers.max_points)
    rate = min(MAX_STRIKE_RATE, rate / (_cover(state, strike.hex) + dug_in))
    exposed = [e for e in target.elements if strike.aircraft or not state.catalogue[e.type].armored]
    losses, damage = _casualties(state, exposed, rate, dice, f"{strike.hex} {strike.key}")
    return losses | {element.id: element.men for element in exposed if element.id in damage}


def _power(state: State, battle: Battle, side: Side) -> float:
    force = battle.forces[side]
    late = {relief.unit: min(1, relief.battle_turn / BATTLE_TURNS) for relief in force.reserves}
    power = sum(_worth(state, state.units[id]) * (1 - late.get(id, 0)) for id in force.units)
    if side == battle.defender and battle.type != "meeting":
        power *= _cover(state, battle.hex) * (COVER if battle.type == "river-crossing" else 1)
        power += WORKS_POINTS * _works(state, battle.hex, side)
    for support in force.support:
        spotter = next(e for e in state.units[support.unit].elements if e.id == support.spotter)
        power += SHELL_POINTS * _weight(support.shells, state.catalogue[spotter.type].caliber)
    return max(1.0, power + AIRCRAFT_POINTS * battle.aircraft.get(side, 0))


def _worth(state: State, unit: Unit) -> float:
    """An enemy that is only assumed has no elements, and is taken to be Regular."""
    level = experience.unit_level(unit, state.rules) if unit.elements else "regular"
    return unit.profile.strength * SKILL[level] * (100 + supply.ammunition(unit, state.rules)) / 200


def _weight(shells: int, caliber: int) -> float:
    """In standard shells."""
    return shells * (caliber / STANDARD_CALIBER) ** 2


def _cover(state: State, hex: Hex) -> float:
    board = state.board
    return COVER ** ((hex in board.heavy_woods or hex in board.settlements) + (hex in board.ridge))


def _works(state: State, hex: Hex, side: Side) -> int:
    return engineers.points_of(engineers.works_in(state.works, hex, side), state.rules)


def _casualties(
    state: State, elements: Iterable[Element], rate: float, dice: Dice, place: str
) -> tuple[dict[ElementId, int], dict[ElementId, Damage]]:
    losses, damage = {}, {}
    for element in elements:

        def hit(chance: float, *purpose: object, id: str = element.id) -> bool:
            return dice.roll(_FINE, "odds", place, id, *purpose) <= chance * _FINE

        if state.catalogue[element.type].role not in ("vehicle", "gun"):
            losses[element.id] = sum(hit(rate, man) for man in range(element.men))
        elif hit(rate):
            damage[element.id] = how = WRECKS[dice.roll(len(WRECKS), "odds", element.id) - 1]
            losses[element.id] = sum(hit(0.5, man) for man in range(element.men)) * (
                how == "destroyed"
            )
    return {id: men for id, men in losses.items() if men}, damage
