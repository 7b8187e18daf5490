"""The rules of the campaign: values in, values out, with no clock, I/O or global random."""

from engine.differences import changes
from engine.orders import describe, each_offer, offers, sign, validate
from engine.resolution import Resolution, resolve, rule
from engine.rules.results.rosters import check_result
from engine.scenarios import ScenarioError, setup, vary_schedule
from engine.views import assume, engagement, observe

__all__ = [
    "Resolution",
    "ScenarioError",
    "assume",
    "changes",
    "check_result",
    "describe",
    "each_offer",
    "engagement",
    "observe",
    "offers",
    "resolve",
    "rule",
    "setup",
    "sign",
    "validate",
    "vary_schedule",
]
