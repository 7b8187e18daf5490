"""Storing scenarios, starting campaigns and sharing out their commands."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from django.db import transaction

import engine
from campaign.models import Campaign, Scenario, Seat, User
from campaign.models.campaigns import new_seed
from campaign.models.library import pack, shelve
from campaign.turns import record_step

if TYPE_CHECKING:
    from campaign.scenario_files import ScenarioFiles


def store_scenario(files: "ScenarioFiles") -> Scenario:
    """Add it, or replace the one with its slug. Raises ScenarioError if it cannot be set up."""
    engine.setup(files.scenario)
    plans = {
        str(players): [
            {"name": s.name, "side": s.side, "corps": s.corps, "commands": list(s.commands)}
            for s in seats
        ]
        for players, seats in files.seat_plans.items()
    }
    scenario, _ = Scenario.objects.update_or_create(
        slug=files.slug,
        defaults={
            "name": files.scenario.name,
            "description": files.description,
            "data": pack(files.scenario),
            "seat_plans": plans,
        },
    )
    return scenario


@transaction.atomic
def create_campaign(
    *,
    name: str,
    scenario: Scenario,
    players: int,
    gms: Iterable[User],
    battle_system: str = Campaign.BattleSystem.GM,
    varied_schedule: bool = False,
    seed: str | None = None,
) -> Campaign:
    """A campaign at its first step, with the empty seats of the plan for so many `players`."""
    definition = scenario.definition()
    campaign = Campaign.objects.create(
        name=name,
        scenario=scenario,
        battle_system=battle_system,
        varied_schedule=varied_schedule,
        last_turn=definition.last_turn,
        sides={army.side: army.name for army in definition.armies},
        seed=seed or new_seed(),
    )
    campaign.gms.set(gms)
    Seat.objects.bulk_create(
        Seat(campaign=campaign, **plan) for plan in scenario.seat_plans[str(players)]
    )
    if varied_schedule:
        definition = engine.vary_schedule(definition, campaign.dice)
    state = engine.setup(definition)
    shelve(state.board, state.catalogue)
    record_step(campaign, state)
    return campaign


@transaction.atomic
def assign_commands(seat: Seat, commands: Sequence[str]) -> list[Seat]:
    """Give the seat just these. A command has one seat, so this returns those that lost any."""
    seat.campaign.lock()
    others = seat.campaign.seats.exclude(pk=seat.pk)
    losers = [other for other in others if set(other.commands) & set(commands)]
    for loser in losers:
        loser.commands = [command for command in loser.commands if command not in commands]
    seat.commands = list(commands)
    Seat.objects.bulk_update([seat, *losers], ["commands"])
    return losers
