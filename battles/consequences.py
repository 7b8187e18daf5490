"""What a result will do, shown before anything is applied."""

from collections.abc import Iterator

from msgspec.structs import replace

import engine
from battles.models import Fight
from engine.dice import Dice
from engine.model.base import Side
from engine.model.battles import Result, SideResult
from engine.model.events import Line, report
from engine.model.hexes import Hex
from engine.model.sheets import Sheet
from engine.model.state import State
from engine.model.view import View
from engine.rules.results.verdicts import Verdict
from engine.rules.sheets import plans
from engine.rules.wording import counted

_MOVES = ("retreated", "advanced", "surrendered", "reserve-back", "destroyed")


def verdict_in_words(fight: Fight, result: Result, verdict: Verdict) -> str:
    text = f"{verdict.reason[0].upper()}{verdict.reason[1:]} ({verdict.rule})."
    if verdict.retreats and not result.surrendered:
        text += f" The {fight.campaign.sides[verdict.retreats]} retreat."
    return text


def toll(sheet: Sheet, result: Result) -> Iterator[str]:
    """A side's own losses, by company."""
    if result.surrendered == sheet.side:
        yield "All that was in the battle is lost, with those held out of it."
        return
    figures = result.sides.get(sheet.side, SideResult())
    for company in sheet.companies:
        men = counted(sum(element.men for element in company.elements), "man", "men")
        text = f"{company.name} loses {plans.lost_by(company, figures)} of {men}"
        if wrecks := sum(element.id in figures.damage for element in company.elements):
            text += (
                f", and has {counted(wrecks, 'vehicle or gun', 'vehicles or guns')} out of action"
            )
        yield f"{text}."


def foreseen(view: View, hex: Hex, result: Result, verdict: Verdict) -> list[Line]:
    """Where the side's units should end, against the enemy that it can see.

    Only its own figures and the verdict go in, and no real die is rolled.
    """
    guess = engine.assume(view)
    own = replace(result.sides.get(view.side, SideResult()), morale=0, fit=None, flags=0)
    sides = {view.side: own, view.enemy: SideResult(morale=0)}
    mock = Result(sides, collapsed=verdict.retreats)
    if result.surrendered:
        mock = Result(sides, surrendered=result.surrendered)
    lines = _lines(guess, {hex: mock}, hex, Dice(""), view.side)
    return [line for line in lines if line.kind in _MOVES]


def true_lines(fight: Fight, state: State, result: Result, side: Side) -> list[Line]:
    """For the GM: the side's report, with the step's dice and the other results so far."""
    results = {Hex(f.hex): kept for f in fight.step.fights.all() if (kept := f.result())}
    hex = Hex(fight.hex)
    return _lines(state, results | {hex: result}, hex, fight.campaign.dice, side)


def _lines(
    state: State, results: dict[Hex, Result], hex: Hex, dice: Dice, side: Side
) -> list[Line]:
    # Ending the campaign here keeps the next turn's events out of it.
    state = replace(state, battles={at: state.battles[at] for at in results}, last_turn=state.turn)
    events = engine.resolve(state, {}, dice, results=results).events
    fought = state.battles[hex].forces[side].units
    return [line for line in report(events, side) if line.unit in fought and not line.minor]
