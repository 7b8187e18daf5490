"""Who won a battle, and who must retreat (RE-2 to RE-6)."""

from typing import NamedTuple

from engine.model.base import Side
from engine.model.battles import Battle, Result, SideResult
from engine.model.hexes import Hex
from engine.model.settings import ResultRules
from engine.model.state import State
from engine.rules.results.rosters import morale_of, roster


class Verdict(NamedTuple):
    winner: Side | None
    """The defender, if an attack fails. None for a drawn meeting engagement."""
    retreats: Side | None
    rule: str
    reason: str


def judge(state: State, hex: Hex, result: Result) -> Verdict:
    """The result must have passed `check_result`."""
    battle = state.battles[hex]
    for loser, rule, how in (
        (result.conceded, "RE-4", "withdrew by agreement"),
        (result.surrendered or result.collapsed, "RE-5", "surrendered"),
        (result.at_fault, "RE-6", "were at fault for the delay"),
    ):
        if loser:
            return _beaten(state, loser, rule, how)
    sides = battle.attacker, battle.defender
    figures = {side: result.sides[side] for side in sides}
    wiped_out = [side for side in sides if _has_nothing_left(state, battle, side, figures[side])]
    if wiped_out:
        return _beaten(state, wiped_out[0], "RE-1", "have nobody left")
    morale = {s: morale_of(figures[s], roster(state, battle.forces[s])) or 0 for s in sides}
    if battle.type == "meeting":
        flags = {side: figures[side].flags for side in sides}
        if beaten := meeting_loser(morale, flags, state.rules.results):
            return _beaten(state, beaten[0], "RE-3", beaten[1])
        return Verdict(None, None, "RE-3", "neither side gave way, and all stay")
    if attack_succeeds(morale[battle.attacker], morale[battle.defender], state.rules.results):
        return Verdict(battle.attacker, battle.defender, "RE-2", "the attack succeeded")
    return Verdict(battle.defender, None, "RE-2", "the attack failed, and all stay")


def _beaten(state: State, loser: Side, rule: str, how: str) -> Verdict:
    return Verdict(state.enemy_of(loser), loser, rule, f"the {state.armies[loser].name} {how}")


def _has_nothing_left(state: State, battle: Battle, side: Side, figures: SideResult) -> bool:
    force = battle.forces[side]
    fighters = [fighter for fighter in roster(state, force) if fighter.unit.id in force.units]
    for id in force.units:
        own = [element for unit, element in fighters if unit.id == id]
        if figures.totals.get(id, 0) < sum(element.men for element in own) and any(
            figures.losses.get(e.id, 0) < e.men and e.id not in figures.damage for e in own
        ):
            return False
    return bool(fighters)


def attack_succeeds(attacker: int, defender: int, rules: ResultRules) -> bool:
    """RE-2, from the two morales."""
    needed = (rules.morale_ratio_percent * defender + 50) // 100
    return attacker > defender and (defender <= rules.broken_morale or attacker >= needed)


def meeting_loser(
    morale: dict[Side, int], flags: dict[Side, int], rules: ResultRules
) -> tuple[Side, str] | None:
    """RE-3: the side that retreats, and why."""
    lower, higher = sorted(morale.values())
    if lower < rules.steady_morale and lower != higher:
        return min(morale, key=morale.__getitem__), "had the lower morale"
    if len(set(flags.values())) == 1:
        return None
    return min(flags, key=flags.__getitem__), "held fewer flags"
