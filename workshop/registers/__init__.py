"""A scenario's content as lists of records, each of which is edited in a form."""

from typing import Any

from workshop.registers import (
    calendar,
    forces,
    restrictions,
    schedule,
    seats,
    settings,
    terms,
    troops,
)
from workshop.registers.register import Register

GROUPS: dict[str, tuple[Register[Any], ...]] = {
    "The battle": (
        terms.Terms(),
        terms.Sides(),
        calendar.Weather(),
        terms.Objectives(),
        seats.Seats(),
    ),
    "The forces": (
        forces.Units(),
        forces.Commands(),
        troops.Companies(),
        troops.Platoons(),
        troops.Elements(),
    ),
    "The schedule": (
        forces.Arrivals(),
        schedule.Entries(),
        schedule.Air(),
        schedule.Replacements(),
        schedule.Fronts(),
    ),
    "Special rules": (
        restrictions.Halts(),
        restrictions.Restrictions(),
        restrictions.Zones(),
        settings.RuleSettings(),
    ),
}

REGISTERS = {register.slug: register for group in GROUPS.values() for register in group}
