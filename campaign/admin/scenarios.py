from django.contrib import admin
from django.http import HttpRequest

from campaign.admin.permissions import OpenToGms
from campaign.models import Scenario


class ScenarioAdmin(OpenToGms[Scenario]):
    """Scenarios come from their files, by the `load_scenario` command."""

    list_display = ("name", "players", "loaded_at")
    fields = ("name", "slug", "description", "players", "loaded_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Scenario | None = None) -> bool:
        return False

    @admin.display(description="Seat plans")
    def players(self, scenario: Scenario) -> str:
        return f"{', '.join(map(str, scenario.player_counts))} players"
