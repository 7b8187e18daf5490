"""A scenario's folder of YAML files, read into what the engine takes. See docs/scenario.md."""

from campaign.scenario_files.folder import ScenarioFiles, read_scenario
from campaign.scenario_files.seats import SeatPlan

__all__ = ["ScenarioFiles", "SeatPlan", "read_scenario"]
