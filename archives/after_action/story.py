"""What the after-action pages tell, gathered step by step."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from battles import consequences, selectors
from battles.models import Fight
from campaign.models import Campaign, Step
from campaign.selectors import sides_in_order
from engine.model.base import Side
from engine.model.battles import Result, SideResult
from engine.model.events import Event, Line, report
from engine.model.hexes import Hex
from engine.model.sheets import Sheet
from engine.model.state import State, Tally
from engine.rules import units
from engine.rules.results.verdicts import judge
from engine.rules.sheets import plans
from engine.rules.turns import split_at_opening
from tactics.auto.account import Moment


class Strength(NamedTuple):
    points: int
    present: Tally
    lost: Tally


class Told(NamedTuple):
    step: Step
    title: str
    lines: list[tuple[str, list[Line]]]
    """Each side's, with its name."""


class Combatant(NamedTuple):
    name: str
    morale: int | None
    toll: list[str]
    account: Sequence[Moment]


class Battle(NamedTuple):
    fight: Fight
    verdict: str
    sides: list[Combatant]
    """The attacker first."""


class Turn(NamedTuple):
    number: int
    """From 1."""
    label: str
    weather: str
    first_step: int
    strengths: list[Strength]
    """As it opened, for each side in the scenario's order."""
    reports: list[Told]
    battles: list[Battle]


def turns_of(campaign: Campaign, steps: Sequence[Step]) -> list[Turn]:
    turns: dict[int, Turn] = {}
    sides = sides_in_order(campaign)
    told = partial(_told, {side: campaign.sides[side] for side in sides})
    snapshots = (Step.objects.select_related("snapshot").get(pk=s.pk).snapshot for s in steps)
    before = next(snapshots).state()
    opening: Sequence[Event] = ()
    for step, snapshot in zip(steps, snapshots, strict=False):
        if step.turn not in turns:
            facts = step.turn_label, before.now.weather, step.number, strengths(before, sides)
            turns[step.turn] = Turn(step.turn + 1, *facts, [], [])
            if opening:
                turns[step.turn].reports.append(told(step, "As it opened", opening))
        after, events = snapshot.state(), snapshot.events()
        own, opening = split_at_opening(events) if after.turn > step.turn else (events, ())
        turns[step.turn].reports.append(told(step, step.kind.capitalize(), own))
        for fight in step.fights.all():
            if fight.hex in before.battles and (result := fight.result()):
                turns[step.turn].battles.append(_battle(fight, result, before))
        before = after
    return list(turns.values())


def strengths(state: State, sides: Sequence[Side]) -> list[Strength]:
    """Of all that is on the map (UN-6)."""
    found = []
    for side in sides:
        elements = [e for unit in state.units.values() if unit.side == side for e in unit.elements]
        points = round(units.strength(elements, state.catalogue))
        present = units.tally(elements, state.catalogue)
        found.append(Strength(points, present, state.lost.get(side, Tally())))
    return found


def _told(names: Mapping[Side, str], step: Step, title: str, events: Sequence[Event]) -> Told:
    major = [event for event in events if not event.line.minor]
    return Told(step, title, [(name, list(report(major, side))) for side, name in names.items()])


def _battle(fight: Fight, result: Result, state: State) -> Battle:
    both = selectors.engagement(fight)

    def combatant(sheet: Sheet) -> Combatant:
        figures = result.sides.get(sheet.side, SideResult())
        # A battalion that only lent a spotter, and got him back, is no part of the story.
        engaged = tuple(c for c in sheet.companies if not c.lends or plans.lost_by(c, figures))
        toll = list(consequences.toll(replace(sheet, companies=engaged), result))
        return Combatant(sheet.name, figures.morale, toll, fight.account(sheet.side))

    verdict = consequences.verdict_in_words(fight, result, judge(state, Hex(fight.hex), result))
    return Battle(fight, verdict, [combatant(both.attacker), combatant(both.defender)])
