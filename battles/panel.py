"""The turn's battles as the GM's desk shows them."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from battles import services
from battles.models import BattleResult
from campaign.models import Step
from engine.model.base import Side
from engine.model.battles import Battle, Result
from engine.model.forces import Unit
from engine.model.hexes import Hex, position
from engine.model.state import State
from engine.rules import engineers, experience, supply, units
from engine.rules.results.rosters import morale_of, roster
from engine.rules.results.verdicts import judge
from engine.rules.wording import counted, listed

_TYPES = {"attack": "Attack", "meeting": "Meeting engagement", "river-crossing": "River crossing"}


@dataclass(frozen=True)
class Briefing:
    hex: Hex
    title: str
    forces: list[tuple[str, str]]
    """Each side's name and what it has there, the attacker first."""
    stored: BattleResult | None
    outcome: str


def render(request: HttpRequest, step: Step, state: State) -> SafeString:
    stored = services.stored(step)
    battles = [briefing(state, hex, stored.get(hex)) for hex in sorted(state.battles, key=position)]
    context = {"step": step, "battles": battles, "unsettled": len(battles) - len(stored)}
    return render_to_string("battles/panel.html", context, request)


def briefing(state: State, hex: Hex, stored: BattleResult | None) -> Briefing:
    battle = state.battles[hex]
    return Briefing(
        hex=hex,
        title=f"{_TYPES[battle.type]} at {state.board.named(hex)}",
        forces=[_force(state, battle, side) for side in (battle.attacker, battle.defender)],
        stored=stored,
        outcome=_outcome(state, battle, stored.result()) if stored else "",
    )


def condition(state: State, unit: Unit) -> str:
    """What the GM needs to field the unit in another game."""
    level = experience.unit_level(unit, state.rules).capitalize()
    text = f"{level}, with {supply.ammunition(unit, state.rules)}% ammunition."
    if not unit.profile.squads:
        return text
    whole = units.regrouped(unit, state.catalogue)
    parts = [f"{count} × {state.catalogue[type].name}" for type, count in whole.squads.items()]
    parts.append(counted(whole.odd_men, "odd man", "odd men"))
    return f"{text} In full squads: {listed(parts)} (RE-8)."


def _force(state: State, battle: Battle, side: Side) -> tuple[str, str]:
    force = battle.forces[side]
    late = {relief.unit: f" (from battle turn {relief.battle_turn})" for relief in force.reserves}
    parts = [state.units[id].name + late.get(id, "") for id in force.units]
    parts += [
        f"a spotter of {state.units[support.unit].name}, with {counted(support.shells, 'shell')}"
        for support in force.support
    ]
    if aircraft := battle.aircraft.get(side):
        parts.append(counted(aircraft, "fighter-bomber"))
    works = engineers.works_in(state.works, battle.hex, side)
    parts += [f"{type} ({count})" for type, count in works.items.items()]
    if works.untyped:
        parts.append(f"{counted(works.untyped, 'point')} of fortifications with no type")
    return state.armies[side].name, "; ".join(parts)


def _outcome(state: State, battle: Battle, result: Result) -> str:
    """What the engine will make of the result, so that the GM can check it before he advances."""
    verdict = judge(state, battle.hex, result)
    sentences = [
        f"{state.armies[side].name}’ morale {morale}."
        for side in (battle.attacker, battle.defender)
        if side in result.sides
        and (morale := morale_of(result.sides[side], roster(state, battle.forces[side])))
        is not None
    ]
    sentences.append(f"{verdict.reason[0].upper()}{verdict.reason[1:]} ({verdict.rule}).")
    if verdict.retreats and not result.surrendered:
        sentences.append(f"The {state.armies[verdict.retreats].name} retreat.")
    return " ".join(sentences)
