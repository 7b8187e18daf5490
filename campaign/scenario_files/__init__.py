"""A scenario's YAML files, read into what the engine takes. See docs/scenario.md."""

from campaign.scenario_files.assembly import ScenarioFiles, scenario_from
from campaign.scenario_files.folder import read_scenario, read_texts
from campaign.scenario_files.seats import SeatPlan

__all__ = ["ScenarioFiles", "SeatPlan", "read_scenario", "read_texts", "scenario_from"]
