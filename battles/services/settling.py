"""Keeping results, and handing them to the step."""

from collections.abc import Iterable

from django.utils import timezone
from msgspec.structs import replace

import engine
from battles import selectors
from battles.models import Fight, System
from battles.services.opening import announce, fights_of, open_fight
from campaign.models import Step, User
from campaign.models.library import pack
from engine.dice import Dice
from engine.model.base import Side
from engine.model.battles import Result, SideResult
from engine.model.hexes import Hex
from engine.model.sheets import Engagement
from engine.model.state import State
from engine.rules.results import losses
from engine.rules.sheets import plans
from tactics import auto


def file_result(
    fight: Fight,
    result: Result,
    *,
    by: User | None,
    source: Fight.Source = Fight.Source.REFEREE,
    edition: int | None = None,
    spread: bool = False,
) -> None:
    """Keep a result in place of any other. Raises Refused if it is impossible.

    With `spread`, the dice that the step would roll share out the companies' totals now (RE-1).
    """
    with open_fight(fight, edition):
        state, hex = fight.step.snapshot.state(), Hex(fight.hex)
        if source != Fight.Source.GM:
            result = with_ending(fight, result)
        engine.check_result(state, hex, result)
        result = as_fought(fight, state, selectors.engagement(fight), result, spread=spread)
        fight.entered_by = by
        keep(fight, result, source)


def settle(fights: Iterable[Fight], edition: int | None = None) -> list[Fight]:
    """Auto-resolve those of these that have no result, and say which."""
    settled = []
    for fight in fights:
        with open_fight(fight, edition):
            if not fight.settled:
                auto_resolve(fight)
                settled.append(fight)
    return settled


def remove_result(fight: Fight, edition: int | None = None) -> None:
    with open_fight(fight, edition):
        if fight.settled:
            fight.packed_result = fight.packed_accounts = fight.entered_by = None
            fight.source = ""
            if timezone.now() >= fight.due:
                # Its time starts afresh, or the next sweep could auto-resolve it again (RE-6).
                fight.extension = timezone.now() - fight.step.opened_at
            fight.parts.update(confirmed=False)
            announce(fight, "The GM has taken back the result.", fight.both_parts())


def awaited(step: Step, state: State) -> list[Hex]:
    return [Hex(f.hex) for f in fights_of(step) if not f.settled and f.system != System.AUTO]


def results(step: Step, state: State) -> dict[Hex, Result]:
    """For the step's job, under its lock. A result that is kept already always stands."""
    fights = fights_of(step)
    for fight in fights:
        if not fight.settled and fight.system == System.AUTO:
            auto_resolve(fight)
    return {Hex(fight.hex): result for fight in fights if (result := fight.result())}


def rolled(step: Step, dice: Dice) -> dict[Hex, Result]:
    fights = step.fights.filter(source=Fight.Source.AUTO)
    return {Hex(fight.hex): _fought(fight, dice)[0] for fight in fights}


def auto_resolve(fight: Fight) -> None:
    result, accounts = _fought(fight, fight.campaign.dice)
    keep(fight, result, Fight.Source.AUTO, accounts)


def _fought(fight: Fight, dice: Dice) -> tuple[Result, bytes]:
    step, state = fight.step, fight.step.snapshot.state()
    outcome = auto.fight(selectors.engagement(fight), state.rules, dice.at(step.turn, step.kind))
    result = with_ending(fight, outcome.result)
    if side := result.conceded:
        # He had the morale to ask when he did (RE-4).
        result = replace(
            result, sides=result.sides | {side: replace(result.sides[side], morale=None)}
        )
    return result, pack(outcome.accounts)


def keep(fight: Fight, result: Result, source: Fight.Source, accounts: bytes | None = None) -> None:
    fight.packed_result, fight.packed_accounts, fight.source = pack(result), accounts, source
    # Once the step has closed, its own report tells the players.
    told = fight.both_parts() if fight.step.is_open else []
    announce(fight, f"The battle has its result. {source.label}", told)


def with_ending(fight: Fight, result: Result) -> Result:
    """What was agreed or ruled on the battle's page stands above the figures (RE-4 to RE-6)."""
    if not fight.ending_side:
        return result
    return Result(result.sides, **{fight.ending: Side(fight.ending_side)})


def as_fought(
    fight: Fight, state: State, engagement: Engagement, result: Result, *, spread: bool = False
) -> Result:
    """A checked result, put so that the engine lays nothing on those held out (BS-2)."""
    sides = dict(result.sides)
    held_out = []
    for side, sheet in engagement.sheets.items():
        figures = sides.get(side, SideResult())
        plans.check_fielded(sheet, figures)
        absent = [element.id for company in sheet.companies for element in company.held_out]
        if absent and side in sides:
            sides[side] = replace(figures, morale=plans.morale_on(sheet, figures))
        held_out += absent
    result = replace(result, sides=sides)
    if spread or held_out:
        dice = fight.campaign.dice.at(state.turn, state.step)
        return losses.spread(state, Hex(fight.hex), result, dice, sparing=held_out)
    return result
