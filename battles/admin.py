from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern

from battles import views
from battles.models import BattleResult
from campaign.admin.pages import gm_path


@admin.register(BattleResult)
class BattleResultAdmin(admin.ModelAdmin[BattleResult]):
    """Results are reached from a campaign's desk alone, so this has none of the stock pages."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            gm_path("<int:number>/settle/", views.settle, "battles_settle"),
            gm_path("<int:number>/<str:hex>/", views.enter, "battles_enter"),
            gm_path("<int:number>/<str:hex>/settle/", views.settle, "battles_settle"),
            gm_path("<int:number>/<str:hex>/remove/", views.remove, "battles_remove"),
        ]
