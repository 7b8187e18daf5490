"""Keeping a step's results. Each write raises LateError once the step has closed."""

from collections.abc import Iterable

import engine
from battles.models import BattleResult
from campaign.models import Campaign, Step
from campaign.models.library import pack
from campaign.turns import open_step
from engine.model.battles import Result
from engine.model.hexes import Hex, position
from engine.model.state import State
from engine.rules.results import losses
from tactics import auto


def enter(step: Step, hex: Hex, result: Result, *, gm_id: int | None, spread: bool = False) -> None:
    """Keep the GM's result in place of any other. Raises Refused if it is impossible.

    With `spread`, the dice that the step would roll share out the companies' totals now (RE-1).
    """
    state = step.snapshot.state()
    engine.check_result(state, hex, result)
    if spread:
        result = losses.spread(state, hex, result, step.campaign.dice.at(state.turn, state.step))
    with open_step(step.campaign, step.number):
        step.battle_results.update_or_create(
            hex=hex,
            defaults={"packed_result": pack(result), "by_odds": False, "entered_by_id": gm_id},
        )


def settle(step: Step, hexes: Iterable[Hex]) -> list[Hex]:
    """Let the odds settle those of these battles that have no result, and say which."""
    with open_step(step.campaign, step.number):
        return _settle(step, step.snapshot.state(), hexes)


def remove(step: Step, hex: Hex) -> None:
    with open_step(step.campaign, step.number):
        step.battle_results.filter(hex=hex).delete()


def stored(step: Step) -> dict[Hex, BattleResult]:
    return {Hex(row.hex): row for row in step.battle_results.select_related("entered_by")}


def awaited(step: Step, state: State) -> list[Hex]:
    if step.campaign.battle_system == Campaign.BattleSystem.ODDS:
        return []
    return _without_result(step, state.battles)


def results(step: Step, state: State) -> dict[Hex, Result]:
    """For the step's job, under its lock. A result that the GM gave always stands."""
    if step.campaign.battle_system == Campaign.BattleSystem.ODDS:
        _settle(step, state, state.battles)
    return {hex: row.result() for hex, row in stored(step).items()}


def _settle(step: Step, state: State, hexes: Iterable[Hex]) -> list[Hex]:
    unsettled = _without_result(step, hexes)
    dice = step.campaign.dice
    BattleResult.objects.bulk_create(
        BattleResult(
            step=step, hex=hex, packed_result=pack(auto.settle(state, hex, dice)), by_odds=True
        )
        for hex in unsettled
    )
    return unsettled


def _without_result(step: Step, hexes: Iterable[Hex]) -> list[Hex]:
    settled = set(step.battle_results.values_list("hex", flat=True))
    return sorted(set(hexes) - settled, key=position)
