from campaign.models.campaigns import Campaign, Seat
from campaign.models.library import StoredCatalogue, StoredMap
from campaign.models.scenarios import Scenario
from campaign.models.steps import SideView, Snapshot, Step
from campaign.models.users import User

__all__ = [
    "Campaign",
    "Scenario",
    "Seat",
    "SideView",
    "Snapshot",
    "Step",
    "StoredCatalogue",
    "StoredMap",
    "User",
]
